#pragma once

#include "client/view/draw/geometry.hpp"
#include "shared/world/model.hpp"

namespace skerry::view {

using world::Colour;

constexpr Colour rgb(std::uint32_t hex) {
    return {static_cast<std::uint8_t>(hex >> 16U), static_cast<std::uint8_t>(hex >> 8U),
            static_cast<std::uint8_t>(hex)};
}

/// Blends `from` toward `to`, but keeps the opacity of `from`.
constexpr Colour mix(Colour from, Colour to, float amount) {
    const auto channel = [amount](std::uint8_t a, std::uint8_t b) {
        return static_cast<std::uint8_t>(real(a) + real(b - a) * std::clamp(amount, 0.0F, 1.0F));
    };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), from.a};
}

constexpr Colour faded(Colour colour, float opacity) {
    colour.a = static_cast<std::uint8_t>(real(colour.a) * std::clamp(opacity, 0.0F, 1.0F));
    return colour;
}

/// The window's fixed colours. Those of land, enemies, techniques and statuses come from the catalogue.
namespace paint {

constexpr Colour ink = rgb(0x121a28);
constexpr Colour paper = rgb(0xfff6e2);
constexpr Colour dim = rgb(0xa4b2c4);
constexpr Colour panel = faded(ink, 0.86F);
constexpr Colour shadow = faded(ink, 0.3F);
constexpr Colour gold = rgb(0xffd35c);
constexpr Colour timber = rgb(0xb98a52);
constexpr Colour health = rgb(0x6fdc7f);
constexpr Colour harm = rgb(0xff5a52);
constexpr Colour sea_glass = rgb(0x6fd6d0);
constexpr Colour interruptible = rgb(0xffb02e);
constexpr Colour uninterruptible = rgb(0xf0284a);
constexpr Colour enemy_dot = rgb(0xff8c1a);

} // namespace paint

/// Shading toward a cool dark and a warm light makes the colours of any palette look related.
constexpr Colour darker(Colour colour, float amount) {
    return mix(colour, paint::ink, amount);
}
constexpr Colour lighter(Colour colour, float amount) {
    return mix(colour, paint::paper, amount);
}

/// No seat is yellow, orange or red, which mean danger, and each is more vivid than any bundled enemy.
inline constexpr std::array seat_colours{rgb(0x1e78ff), rgb(0xff2ef0), rgb(0x9cff1e), rgb(0x14f0ff),
                                         rgb(0x9a3cff), rgb(0x10f050), rgb(0x00c0a0), rgb(0x4a3cff)};

constexpr Colour colour_of(Seat seat) {
    return seat_colours[index_of(seat) % seat_colours.size()];
}

constexpr Colour colour_of(world::Element element, Colour plain) {
    switch (element) {
    case world::Element::fire: return rgb(0xff7a3c);
    case world::Element::ice: return rgb(0x9fe6ff);
    case world::Element::lightning: return rgb(0xfff06a);
    case world::Element::dark: return rgb(0xb276f0);
    case world::Element::light: return rgb(0xfffbe0);
    default: return plain;
    }
}

} // namespace skerry::view
