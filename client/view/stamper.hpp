#pragma once

#include "client/view/draw/image.hpp"

#include <map>

struct SDL_Renderer;
struct SDL_Texture;

namespace skerry::view {

/// Draws stamps, and keeps the textures of their images for as long as those images last.
class Stamper {
public:
    /// `scale` is the size of a canvas's pixel on the renderer's target.
    void draw(SDL_Renderer* renderer, const Stamp& stamp, float scale);
    void forget_unused();

private:
    struct Textures {
        std::shared_ptr<SDL_Texture> colours;
        /// A renderer can only darken a texture, so a tint is this white shape, coloured and drawn over it.
        std::shared_ptr<SDL_Texture> shape;
    };

    std::map<std::weak_ptr<const Image>, Textures, std::owner_less<>> textures_;
};

} // namespace skerry::view
