#include "client/view/stamper.hpp"

#include <SDL.h>

namespace skerry::view {
namespace {

/// In pixels. The software renderer scales a whole stamp in memory, however little of it is on the screen,
/// and its size is the host's to choose.
constexpr float largest_stamp = 4096;

std::shared_ptr<SDL_Texture> texture_of(SDL_Renderer* renderer, const Image& image) {
    SDL_Texture* texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                             image.width, image.height);
    if (texture == nullptr) {
        return nullptr;
    }
    SDL_UpdateTexture(texture, nullptr, image.pixels.data(), image.width * 4);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeNearest);
    return {texture, SDL_DestroyTexture};
}

Image in_white(Image image) {
    for (Colour& pixel : image.pixels) {
        pixel = {.a = pixel.a};
    }
    return image;
}

} // namespace

void Stamper::draw(SDL_Renderer* renderer, const Stamp& stamp, float scale) {
    const auto [found, is_new] = textures_.try_emplace(stamp.image);
    Textures& textures = found->second;
    if (is_new) {
        textures = {texture_of(renderer, *stamp.image), texture_of(renderer, in_white(*stamp.image))};
    }
    const Point size = stamp.part.size();
    if (std::max({size.x, size.y, length(stamp.pivot)}) * stamp.scale > largest_stamp) {
        return;
    }
    const SDL_Rect from{static_cast<int>(stamp.part.min.x), static_cast<int>(stamp.part.min.y),
                        static_cast<int>(size.x), static_cast<int>(size.y)};
    // All is put on whole pixels, so that the picture does not shimmer as it moves.
    const auto whole = [](float pixels) { return static_cast<int>(std::lround(pixels)); };
    const float zoom = stamp.scale * scale;
    const SDL_Point pivot{whole((stamp.mirrored ? size.x - stamp.pivot.x : stamp.pivot.x) * zoom),
                          whole(stamp.pivot.y * zoom)};
    const SDL_Rect to{whole(stamp.at.x * scale) - pivot.x, whole(stamp.at.y * scale) - pivot.y,
                      whole(size.x * zoom), whole(size.y * zoom)};
    const auto copy = [&](SDL_Texture* texture) {
        SDL_RenderCopyEx(renderer, texture, &from, &to, stamp.angle * 180 / pi, &pivot,
                         stamp.mirrored ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
    };
    if (to.w <= 0 || to.h <= 0 || textures.colours == nullptr || textures.shape == nullptr) {
        return;
    }
    copy(textures.colours.get());
    if (const Tint tint = stamp.tint; tint.strength > 0) {
        SDL_SetTextureColorMod(textures.shape.get(), tint.colour.r, tint.colour.g, tint.colour.b);
        SDL_SetTextureAlphaMod(textures.shape.get(), faded({}, tint.strength).a);
        copy(textures.shape.get());
    }
}

void Stamper::forget_unused() {
    std::erase_if(textures_, [](const auto& entry) { return entry.first.expired(); });
}

} // namespace skerry::view
