#include "client/view/ui/gui.hpp"

#include "client/view/draw/scale.hpp"
#include "client/view/ui/widgets.hpp"

#include <SDL.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui_internal.h>

namespace skerry::view {
namespace {

void write_label(ImDrawList& list, const Label& label) {
    want_glyphs(label.text, label.style.font);
    const ImFont& font = *font_of(label.style.font);
    const char* begin = label.text.data();
    const char* end = begin + label.text.size();
    const float room = label.style.max_width > 0 ? label.style.max_width : std::numeric_limits<float>::max();
    const float width = font.CalcTextSizeA(font.FontSize, room, 0, begin, end, &end).x;
    const Point at = label.at - Point{width * real(index_of(label.style.align)) / 2, font.FontSize / 2};
    const float drop = std::ceil(font.FontSize / 18);

    const Colour shade = faded(paint::ink, std::pow(real(label.style.colour.a) / 255, 4.0F));
    for (const Point offset : {Point{-1, 0}, Point{1, -1}, Point{drop, drop}, Point{-1, drop}}) {
        list.AddText(&font, font.FontSize, im(at + offset), packed(shade), begin, end);
    }
    list.AddText(&font, font.FontSize, im(at), packed(label.style.colour), begin, end);
}

/// Draws each stretch of glyphs with the atlas, and each stretch of plain fill without: sampling a white
/// texel costs the software renderer several times as much.
void render_command(SDL_Renderer* renderer, SDL_Texture* atlas, const ImDrawList& list,
                    const ImDrawCmd& command) {
    const ImDrawVert* vertices = &list.VtxBuffer[static_cast<int>(command.VtxOffset)];
    const std::span indices(list.IdxBuffer.Data + command.IdxOffset, command.ElemCount);
    const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
    const auto is_plain = [&](std::size_t i) {
        return vertices[indices[i]].uv.x == white.x && vertices[indices[i]].uv.y == white.y;
    };
    for (std::size_t first = 0, last = 0; first < indices.size(); first = last) {
        while (last < indices.size() && is_plain(last) == is_plain(first)) {
            last += 3;
        }
        const std::span stretch = indices.subspan(first, last - first);
        SDL_RenderGeometryRaw(renderer, is_plain(first) ? nullptr : atlas, &vertices->pos.x,
                              sizeof(ImDrawVert), reinterpret_cast<const SDL_Color*>(&vertices->col),
                              sizeof(ImDrawVert), &vertices->uv.x, sizeof(ImDrawVert),
                              std::ranges::max(stretch) + 1, stretch.data(), static_cast<int>(stretch.size()),
                              sizeof(ImDrawIdx));
    }
}

/// Adds what one gamepad holds to ImGui's inputs for moving among widgets.
void add_navigation(SDL_GameController* pad, std::span<float> inputs) {
    constexpr auto buttons = std::to_array<std::pair<ImGuiNavInput, SDL_GameControllerButton>>({
        {ImGuiNavInput_Activate, SDL_CONTROLLER_BUTTON_A},
        {ImGuiNavInput_Cancel, SDL_CONTROLLER_BUTTON_B},
        {ImGuiNavInput_Input, SDL_CONTROLLER_BUTTON_Y},
        {ImGuiNavInput_DpadLeft, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
        {ImGuiNavInput_DpadRight, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
        {ImGuiNavInput_DpadUp, SDL_CONTROLLER_BUTTON_DPAD_UP},
        {ImGuiNavInput_DpadDown, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
        {ImGuiNavInput_TweakSlow, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
        {ImGuiNavInput_TweakFast, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    });
    for (const auto& [input, button] : buttons) {
        inputs[input] = std::max(inputs[input], real(SDL_GameControllerGetButton(pad, button)));
    }
    const auto tilt = [&](SDL_GameControllerAxis axis, ImGuiNavInput less, ImGuiNavInput more) {
        constexpr float resting = 0.25F;
        const float value = real(SDL_GameControllerGetAxis(pad, axis)) / SDL_JOYSTICK_AXIS_MAX;
        float& input = inputs[value < 0 ? less : more];
        input = std::max(input, fraction(std::abs(value) - resting, 1 - resting));
    };
    tilt(SDL_CONTROLLER_AXIS_LEFTX, ImGuiNavInput_LStickLeft, ImGuiNavInput_LStickRight);
    tilt(SDL_CONTROLLER_AXIS_LEFTY, ImGuiNavInput_LStickUp, ImGuiNavInput_LStickDown);
}

/// ImGui's back end reads only joystick 0, which need not even be a gamepad. This reads all that are open.
void navigate_by_gamepads(ImGuiIO& io) {
    io.ConfigFlags |= ImGuiConfigFlags_NavEnableGamepad;
    io.BackendFlags &= ~ImGuiBackendFlags_HasGamepad;
    for (int i = 0; i < SDL_NumJoysticks(); ++i) {
        if (SDL_GameController* pad = SDL_GameControllerFromInstanceID(SDL_JoystickGetDeviceInstanceID(i))) {
            io.BackendFlags |= ImGuiBackendFlags_HasGamepad;
            add_navigation(pad, io.NavInputs);
        }
    }
    // With nothing to let go of, ImGui would take Cancel to mean that no widget should be highlighted.
    io.NavInputs[ImGuiNavInput_Cancel] = Gui::editing() ? io.NavInputs[ImGuiNavInput_Cancel] : 0;
}

} // namespace

Gui::Gui(const Window& window) : window_(&window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.UserData = this;
    io.ImeSetInputScreenPosFn = place_input_method;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForSDLRenderer(window.handle());
    fonts_.emplace();
}

Gui::~Gui() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) {
    events_.push_back(std::make_shared<SDL_Event>(event));
}

void Gui::begin_frame(GuiInput gui_input, bool on_pad) {
    if (const float scale = panel_scale(window_->pixels()); scale != scale_) {
        scale_ = scale;
        apply_theme(scale, window_->accelerated());
    }
    if (fonts_->update(scale_)) {
        upload_glyphs();
    }
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags = gui_input == GuiInput::navigation ? ImGuiConfigFlags_NavEnableKeyboard : 0;
    if (gui_input != GuiInput::deferred) {
        feed_events();
    }
    ImGui_ImplSDL2_NewFrame();
    if (gui_input == GuiInput::navigation) {
        navigate_by_gamepads(io);
        // This version of ImGui presses the highlighted button for Space, but not for Enter.
        const int enter = io.KeyMap[ImGuiKey_Enter];
        if (io.KeysDown[enter] && io.KeysDownDuration[enter] < 0 && !io.WantTextInput) {
            io.NavInputs[ImGuiNavInput_Activate] = 1;
        }
    }
    io.DisplaySize = im(window_->pixels());
    io.DisplayFramebufferScale = {1, 1};
    io.MousePos = im(pointer_);
    if (on_pad && gui_input == GuiInput::navigation) {
        // ImGui hides its highlight, and ignores the button that presses, until a direction has been pushed.
        ImGui::GetCurrentContext()->NavDisableHighlight = false;
        ImGui::GetCurrentContext()->NavDisableMouseHover = true;
    }
    ImGui::NewFrame();
}

void Gui::end_frame() {
    ImGui::Render();
}

void Gui::render() {
    SDL_Renderer* renderer = window_->renderer();
    const ImDrawData& frame = *ImGui::GetDrawData();
    for (const ImDrawList* list : std::span(frame.CmdLists, frame.CmdListsCount)) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4 edges = command.ClipRect;
            const SDL_Rect clip{static_cast<int>(edges.x), static_cast<int>(edges.y),
                                static_cast<int>(edges.z - edges.x), static_cast<int>(edges.w - edges.y)};
            if (command.ElemCount > 0 && clip.w > 0 && clip.h > 0) {
                SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
                SDL_RenderSetClipRect(renderer, &clip);
                render_command(renderer, glyphs_.get(), *list, command);
            }
        }
    }
    SDL_RenderSetClipRect(renderer, nullptr);
}

void Gui::write(std::span<const Label> labels) {
    for (const Label& label : labels) {
        write_label(*ImGui::GetBackgroundDrawList(), label);
    }
}

bool Gui::has_pointer() {
    return ImGui::GetIO().WantCaptureMouse;
}

bool Gui::wants_text() {
    return ImGui::GetIO().WantTextInput;
}

bool Gui::editing() {
    return ImGui::IsAnyItemActive();
}

/// Tells SDL where the text cursor is, so that an input method can show its candidates beside it.
void Gui::place_input_method(int x, int y) {
    const Point scale = static_cast<const Gui*>(ImGui::GetIO().UserData)->window_->pixels_per_point();
    const SDL_Rect cursor{static_cast<int>(real(x) / scale.x), static_cast<int>(real(y) / scale.y), 1,
                          static_cast<int>(ImGui::GetFontSize() / scale.y)};
    SDL_SetTextInputRect(&cursor);
}

void Gui::upload_glyphs() {
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    glyphs_ = {SDL_CreateTexture(window_->renderer(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, width,
                                 height),
               SDL_DestroyTexture};
    SDL_UpdateTexture(glyphs_.get(), nullptr, texels, width * 4);
    SDL_SetTextureBlendMode(glyphs_.get(), SDL_BLENDMODE_BLEND);
}

void Gui::feed_events() {
    // This version of ImGui samples buttons once a frame, so a release is held back a frame after its press.
    for (bool pressed = false; !events_.empty(); events_.pop_front()) {
        const SDL_Event& event = *events_.front();
        if (pressed && (event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONUP)) {
            break;
        }
        pressed = pressed || event.type == SDL_KEYDOWN || event.type == SDL_MOUSEBUTTONDOWN;
        ImGui_ImplSDL2_ProcessEvent(&event);
        if (event.type == SDL_MOUSEMOTION) {
            pointer_ = Point{real(event.motion.x), real(event.motion.y)} * window_->pixels_per_point();
        } else if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
            // The back end would use the current modifiers, and not those at the time of the event.
            ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        }
    }
}

} // namespace skerry::view
