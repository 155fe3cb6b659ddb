#include "client/view/window.hpp"

#include "client/view/draw/raster.hpp"

#include <SDL.h>
#include <stb_image_write.h>

#include <utility>

namespace skerry::view {
namespace {

static_assert(sizeof(Colour) == sizeof(SDL_Color) && sizeof(Point) == sizeof(SDL_FPoint));

/// Detects OpenGL with no graphics card behind it, which is slower than SDL's own software renderer.
bool is_emulated(const SDL_RendererInfo& info) {
    constexpr unsigned gl_renderer = 0x1F01;
    using GetString = const char* (*)(unsigned);
    if (!std::string_view(info.name).starts_with("opengl")) {
        return false;
    }
    const auto get_string = reinterpret_cast<GetString>(SDL_GL_GetProcAddress("glGetString"));
    const char* name = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    return name != nullptr &&
           (SDL_strstr(name, "llvmpipe") != nullptr || SDL_strstr(name, "softpipe") != nullptr);
}

void set_draw_colour(SDL_Renderer* renderer, Colour colour) {
    SDL_SetRenderDrawColor(renderer, colour.r, colour.g, colour.b, colour.a);
}

/// Returns the pixels that SDL's software renderer draws on, once it has caught up. There are none while it
/// draws on a texture, or if they are in an unusual format.
std::optional<Raster> raster_of(SDL_Window* window, SDL_Renderer* renderer) {
    if (SDL_GetRenderTarget(renderer) != nullptr || SDL_RenderFlush(renderer) != 0) {
        return std::nullopt;
    }
    const SDL_Surface* surface = SDL_GetWindowSurface(window);
    if (surface == nullptr || surface->pixels == nullptr ||
        (surface->format->format != SDL_PIXELFORMAT_RGB888 &&
         surface->format->format != SDL_PIXELFORMAT_ARGB8888)) {
        return std::nullopt;
    }
    const int pitch = surface->pitch / 4;
    return Raster{
        {static_cast<std::uint32_t*>(surface->pixels), static_cast<std::size_t>(pitch) * surface->h},
        surface->w,
        surface->h,
        pitch};
}

} // namespace

Result<Done> save_png(const Image& image, const std::filesystem::path& file,
                      const platform::OutputRules& rules) {
    std::string png;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), size);
    };
    if (stbi_write_png_to_func(append, &png, image.width, image.height, 4, image.pixels.data(), 0) == 0) {
        return Error{"there is not the memory to make " + file.string()};
    }
    return platform::write_output(file, png, rules);
}

Result<Window> Window::open(Point size, bool allow_headless) {
    const bool driver_chosen = SDL_getenv("SDL_VIDEODRIVER") != nullptr;
    // Windows would otherwise enlarge a small picture on a dense screen, and blur it.
    SDL_SetHint(SDL_HINT_WINDOWS_DPI_SCALING, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) {
        return Error{std::string("Cannot open a window: ") + SDL_GetError()};
    }
    Window window;
    window.video_ = std::shared_ptr<void>(nullptr, [](void* /*nothing*/) { SDL_Quit(); });
    if (headless() && !driver_chosen && !allow_headless) {
        return Error{"Cannot open a window: there is no display. To host without one, run skerry-server."};
    }
    // The game goes on without gamepads if this fails.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    // A host is asked before the window closes, so closing must not send SDL_QUIT, which then means a signal.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    window.window_ = {SDL_CreateWindow("Skerry", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       static_cast<int>(size.x), static_cast<int>(size.y),
                                       SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI),
                      SDL_DestroyWindow};
    if (window.window_ != nullptr) {
        SDL_SetWindowMinimumSize(window.handle(), 480, 320);
        window.open_renderer();
    }
    if (window.renderer_ == nullptr) {
        return Error{std::string("Cannot open a window: ") + SDL_GetError()};
    }
    return window;
}

void Window::open_renderer() {
    const char* chosen = SDL_GetHint(SDL_HINT_RENDER_DRIVER);
    if (!headless() && (chosen == nullptr || SDL_strcasecmp(chosen, "software") != 0)) {
        renderer_ = {SDL_CreateRenderer(handle(), -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC),
                     SDL_DestroyRenderer};
        SDL_RendererInfo info{};
        accelerated_ =
            SDL_GetRendererInfo(renderer(), &info) == 0 && (chosen != nullptr || !is_emulated(info));
    }
    if (!accelerated_) {
        renderer_.reset();
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
        renderer_ = {SDL_CreateRenderer(handle(), -1, SDL_RENDERER_SOFTWARE), SDL_DestroyRenderer};
    }
}

Point Window::pixels() const {
    int width = 1;
    int height = 1;
    SDL_GetWindowSizeInPixels(handle(), &width, &height);
    return {real(width), real(height)};
}

Point Window::pixels_per_point() const {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(handle(), &width, &height);
    return pixels() * Point{1 / real(width), 1 / real(height)};
}

bool Window::headless() {
    const std::string_view driver = SDL_GetCurrentVideoDriver();
    return driver == "offscreen" || driver == "dummy";
}

bool Window::hidden() const {
    return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_HIDDEN | SDL_WINDOW_MINIMIZED)) != 0;
}

void Window::set_fullscreen(bool wanted) const {
    SDL_SetWindowFullscreen(handle(), wanted ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::draw(const Canvas& canvas, bool smooth) {
    const Point size = canvas.size() * 2;
    if (smooth && large_size_ != size) {
        large_size_ = size;
        large_ = {SDL_CreateTexture(renderer(), SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET,
                                    static_cast<int>(size.x), static_cast<int>(size.y)),
                  SDL_DestroyTexture};
        SDL_SetTextureScaleMode(large_.get(), SDL_ScaleModeLinear);
    }
    if (smooth && large_ != nullptr && SDL_SetRenderTarget(renderer(), large_.get()) == 0) {
        fill(canvas, 2);
        SDL_SetRenderTarget(renderer(), nullptr);
        SDL_RenderCopy(renderer(), large_.get(), nullptr, nullptr);
    } else {
        fill(canvas, 1);
    }
}

void Window::fill(const Canvas& canvas, float scale) {
    // The software renderer truncates coordinates, so an offset is added to make it round them.
    canvas.copy_corners(scale, accelerated_ ? Point{} : Point{0.49F, 0.49F}, corners_);
    set_draw_colour(renderer(), canvas.background());
    SDL_RenderClear(renderer());

    stamper_.forget_unused();
    // A graphics card takes all the shapes between two stamps at once, and so does a Raster.
    const std::optional<Raster> raster = accelerated_ ? std::nullopt : raster_of(handle(), renderer());
    const auto fill_gathered = [&](const Canvas::Run& run) {
        if (raster) {
            SDL_RenderFlush(renderer());
            raster->fill(std::span(corners_).subspan(run.first, run.count),
                         canvas.colours().subspan(run.first, run.count));
        } else {
            fill_run(canvas, run);
        }
    };
    Canvas::Run gathered{.opaque = false};
    for (const Canvas::Run& run : canvas.runs()) {
        if (run.stamp) {
            fill_gathered(std::exchange(gathered, {.first = run.first, .opaque = false}));
            stamper_.draw(renderer(), canvas.stamps()[*run.stamp], scale);
        } else if (accelerated_ || raster) {
            gathered.count += run.count;
        } else {
            fill_run(canvas, run);
        }
    }
    fill_gathered(gathered);
}

void Window::fill_run(const Canvas& canvas, const Canvas::Run& run) {
    SDL_SetRenderDrawBlendMode(renderer(), run.opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
    if (run.boxes) {
        fill_boxes(canvas, run);
    } else if (run.count > 0) {
        SDL_RenderGeometryRaw(renderer(), nullptr, &corners_[run.first].x, sizeof(Point),
                              reinterpret_cast<const SDL_Color*>(&canvas.colours()[run.first]),
                              sizeof(Colour), nullptr, 0, static_cast<int>(run.count), nullptr, 0, 0);
    }
}

void Window::fill_boxes(const Canvas& canvas, const Canvas::Run& run) {
    for (std::size_t i = run.first; i < run.first + run.count; i += 6) {
        const SDL_Point min{static_cast<int>(corners_[i].x), static_cast<int>(corners_[i].y)};
        const SDL_Point max{static_cast<int>(corners_[i + 5].x), static_cast<int>(corners_[i + 5].y)};
        if (const SDL_Rect box{min.x, min.y, max.x - min.x, max.y - min.y}; box.w > 0 && box.h > 0) {
            set_draw_colour(renderer(), canvas.colours()[i]);
            SDL_RenderFillRect(renderer(), &box);
        }
    }
}

Image Window::read_back() const {
    Image image{static_cast<int>(pixels().x), static_cast<int>(pixels().y), {}};
    image.pixels.resize(static_cast<std::size_t>(image.width) * image.height);
    SDL_RenderReadPixels(renderer(), nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), image.width * 4);
    for (Colour& pixel : image.pixels) {
        pixel.a = 255;
    }
    return image;
}

void Window::present() const {
    SDL_RenderPresent(renderer());
}

} // namespace skerry::view
