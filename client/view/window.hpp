#pragma once

#include "client/view/draw/canvas.hpp"
#include "client/view/stamper.hpp"
#include "shared/platform/output_file.hpp"

#include <filesystem>
#include <memory>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace skerry::view {

Result<Done> save_png(const Image& image, const std::filesystem::path& file,
                      const platform::OutputRules& rules = {});

/// The SDL window and its renderer. Without a graphics card, SDL's software renderer is used, and a Raster
/// fills the shapes.
class Window {
public:
    /// Fails if there is no display, unless `allow_headless` is set, as it is for a screenshot.
    static Result<Window> open(Point size, bool allow_headless);

    Point pixels() const;
    /// Returns the display's scale, which is more than 1 on a high-density display.
    Point pixels_per_point() const;
    bool hidden() const;
    /// Whether SDL is using one of its drivers for machines with no display.
    static bool headless();
    bool accelerated() const { return accelerated_; }
    void set_fullscreen(bool wanted) const;

    /// `smooth` draws at twice the size and scales down, which only a graphics card does quickly.
    void draw(const Canvas& canvas, bool smooth);
    /// Returns what has been drawn since the last `present`.
    Image read_back() const;
    void present() const;

    SDL_Window* handle() const { return window_.get(); }
    SDL_Renderer* renderer() const { return renderer_.get(); }

private:
    Window() = default;
    void open_renderer();
    void fill(const Canvas& canvas, float scale);
    void fill_run(const Canvas& canvas, const Canvas::Run& run);
    void fill_boxes(const Canvas& canvas, const Canvas::Run& run);

    std::shared_ptr<void> video_; ///< Shuts SDL down, so it is declared first and destroyed last.
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<SDL_Renderer> renderer_;
    std::shared_ptr<SDL_Texture> large_;
    Stamper stamper_;
    Point large_size_;
    std::vector<Point> corners_;
    bool accelerated_ = false;
};

} // namespace skerry::view
