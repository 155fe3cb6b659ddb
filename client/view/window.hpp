#pragma once

#include "client/view/draw/canvas.hpp"
#include "shared/core/output_file.hpp"

#include <filesystem>
#include <memory>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;

namespace skerry::view {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<Colour> pixels; ///< Row by row.

    Colour at(Point pixel) const {
        return pixels.at(static_cast<int>(pixel.y) * width + static_cast<int>(pixel.x));
    }
};

Result<Done> save_png(const Image& image, const std::filesystem::path& file,
                      const core::OutputRules& rules = {});

/// The resizable window and its renderer, which is SDL's software one where there is no graphics card.
class Window {
public:
    /// With no display it fails, unless `unseen_will_do`, as it does for a screenshot.
    static Result<Window> open(Point size, bool unseen_will_do);

    Point pixels() const;
    /// More than 1 on a dense display.
    Point pixels_per_point() const;
    bool hidden() const;
    /// Whether it is on one of the drivers that SDL has for when there is no display.
    static bool unseen();
    bool accelerated() const { return accelerated_; }
    void set_fullscreen(bool wanted) const;

    /// `smooth` draws at twice the size and scales down, which only a graphics card does quickly.
    void draw(const Canvas& canvas, bool smooth);
    /// What has been drawn since the last `present`.
    Image read_back() const;
    void present() const;

    SDL_Window* handle() const { return window_.get(); }
    SDL_Renderer* renderer() const { return renderer_.get(); }

private:
    Window() = default;
    void open_renderer();
    void fill(const Canvas& canvas, float scale);
    void fill_boxes(const Canvas& canvas, const Canvas::Run& run);

    std::shared_ptr<void> video_; ///< Outlives all that follows.
    std::shared_ptr<SDL_Window> window_;
    std::shared_ptr<SDL_Renderer> renderer_;
    std::shared_ptr<SDL_Texture> large_;
    Point large_size_;
    std::vector<Point> corners_;
    bool accelerated_ = false;
};

} // namespace skerry::view
