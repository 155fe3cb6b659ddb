#include "client/view/ui/gui.hpp"

#include "client/view/ui/hud.hpp"
#include "client/view/ui/imgui_bridge.hpp"
#include "client/view/ui/theme.hpp"

#include <SDL.h>
#include <backends/imgui_impl_sdl.h>

namespace skerry::view {
namespace {

void write_label(ImDrawList& list, const Label& label) {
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

} // namespace

Gui::Gui(const Window& window) : window_(&window) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui_ImplSDL2_InitForSDLRenderer(window.handle());
}

Gui::~Gui() {
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

void Gui::handle(const SDL_Event& event) {
    events_.push_back(std::make_shared<SDL_Event>(event));
}

void Gui::begin_frame(Heed heed) {
    // In steps, so that dragging the window's edge does not rebuild the fonts on every frame.
    if (const float scale = std::floor(panel_scale(window_->pixels()) * 8) / 8; scale != scale_) {
        restyle(scale);
    }
    ImGuiIO& io = ImGui::GetIO();
    io.ConfigFlags =
        heed == Heed::navigation ? ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad : 0;
    if (heed != Heed::later) {
        feed_events();
    }
    ImGui_ImplSDL2_NewFrame();
    io.DisplaySize = im(window_->pixels());
    io.DisplayFramebufferScale = {1, 1};
    io.MousePos = im(pointer_);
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

void Gui::restyle(float scale) {
    scale_ = scale;
    apply_theme(scale, window_->accelerated());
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
    // This ImGui sees only the state at the start of a frame, so a release waits for the frame after its
    // press.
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
            // The back end would use the modifiers of now, and not those of the event.
            ImGui::GetIO().KeyCtrl = (event.key.keysym.mod & KMOD_CTRL) != 0;
            ImGui::GetIO().KeyShift = (event.key.keysym.mod & KMOD_SHIFT) != 0;
        }
    }
}

} // namespace skerry::view
