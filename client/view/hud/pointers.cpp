#include "client/view/guide/shop.hpp"
#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/scene/draw_context.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr float edge_inset = 20;
constexpr float arrow_room = 15;
/// Of a crowd, only the nearest have arrows, unless they are down, and fewer still are named.
constexpr std::size_t max_standing_arrows = 8;
constexpr std::size_t max_named_arrows = 6;

struct Absent {
    enum class Kind : std::uint8_t { downed, ping, standing };

    Kind kind{};
    Seat seat{};
    Point at; ///< On the screen's plane, but beyond its edge.
    float age = 0;
};

bool is_free(const Frame& frame, Box area) {
    return std::ranges::none_of(frame.covered, [area](Box taken) { return area.overlaps(taken); });
}

/// Returns the point furthest from the centre, on the way to `far`, that is on screen and under no panel.
Point edge_toward(const Frame& frame, Point far) {
    const Point centre = frame.size * 0.5F;
    const Point way = (far - centre) * (1 / std::max(length(far - centre), 1.0F));
    float reach = std::min((centre.x - edge_inset) / std::max(std::abs(way.x), 1e-3F),
                           (centre.y - edge_inset) / std::max(std::abs(way.y), 1e-3F));
    while (reach > 100 &&
           !is_free(frame, Box{centre + way * reach, centre + way * reach}.grown(arrow_room))) {
        reach -= 4;
    }
    return centre + way * reach;
}

std::vector<Absent> absent_from(const Frame& frame, std::span<const Ping> pings) {
    std::vector<Absent> absent;
    for (const link::Player& player : frame.view->players) {
        if (player.seat != frame.view->seat) {
            absent.push_back(
                {player.stance == world::Stance::down ? Absent::Kind::downed : Absent::Kind::standing,
                 player.seat, frame.on_screen(in_u(player.motion.at))});
        }
    }
    for (const Ping& ping : pings) {
        absent.push_back({Absent::Kind::ping, ping.by, frame.on_screen(ping.at), ping.age});
    }
    std::erase_if(absent, [&](const Absent& each) { return Box{{}, frame.size}.holds(each.at); });
    std::ranges::sort(absent, {}, [&](const Absent& each) {
        return std::tuple(each.kind, length(each.at - frame.size * 0.5F), each.seat);
    });
    const auto standing = std::ranges::count(absent, Absent::Kind::standing, &Absent::kind);
    absent.resize(absent.size() - standing + std::min<std::size_t>(standing, max_standing_arrows));
    return absent;
}

void draw_absent(const Frame& frame, const Absent& absent, Point at, Point way) {
    const Colour colour = colour_of(absent.seat);
    const Pen badge = frame.pen.moved(at - way * 24);
    float size = 8;
    if (absent.kind == Absent::Kind::downed) {
        size = 10 + 2.5F * frame.pulse(2);
        badge.disc({}, 13, paint::ink);
        badge.disc({}, 11, paint::harm);
        draw_cross(badge.scaled(8), paint::paper);
    } else if (absent.kind == Absent::Kind::ping) {
        draw_ping_mark(badge.scaled(9), colour, absent.age);
    }
    draw_arrow(frame.pen.moved(at).turned(bearing(way)).scaled(size),
               absent.kind == Absent::Kind::downed ? paint::harm : colour);
}

std::string caption_of(const link::View& view, const Absent& absent) {
    std::string name = view.player_name(absent.seat);
    if (absent.kind != Absent::Kind::downed) {
        return name;
    }
    const double left = guide::seconds_until(view, guide::player_in(view, absent.seat)->wakes_at);
    return fmt::format("{} is down: {:.0f} s", name, std::ceil(std::max(left, 0.0)));
}

void draw_sign(Frame& frame, std::size_t index, bool in_reach) {
    const world::BuildingEntry& building = frame.catalogue().buildings[index];
    const Font font = in_reach ? Font::strong : Font::small;
    const Phrase sign =
        in_reach ? Phrase{frame.keys()(Action::interact), building.name} : Phrase{building.name};
    // The sign must not hide a player who walks up to it. If a panel is in its way, it takes the other side.
    const bool rather_above = in_reach && frame.view->me()->motion.at.y > building.at.y;
    const Point middle = frame.on_screen(in_u(building.at));
    if (!is_free(frame, {middle, middle})) {
        return;
    }
    const float rise = in_reach ? 1.6F : 1.15F;
    for (const bool above : {rather_above, !rather_above}) {
        const Point at = frame.on_screen(in_u(building.at) + Point{0, above ? -rise : 1.15F});
        const Box plate = Box::about(at, {frame.width(sign, font) / 2 + 8, in_reach ? 15.0F : 10.0F});
        if (is_free(frame, plate)) {
            frame.panel(plate, faded(paint::ink, in_reach ? 0.92F : 0.55F));
            frame.phrase(at, sign, {font, in_reach ? paint::gold : paint::paper});
            draw_building_mark(frame, {plate.max.x + 2, plate.min.y - 2 * frame.pulse(1)}, index);
            return;
        }
    }
}

} // namespace

void draw_building_mark(const Frame& frame, Point corner, std::size_t building) {
    if (guide::has_gear_to_take(*frame.view, building)) {
        const Box tag = Box::about(corner - Point{0, 8}, {frame.width("Free gear", Font::small) / 2 + 6, 9});
        frame.pen.rounded_box(tag.grown(1.5F), 9, lighter(paint::sea_glass, 0.4F * frame.pulse(1)));
        frame.pen.rounded_box(tag, 8, darker(paint::sea_glass, 0.6F));
        frame.pen.text(tag.centre(), "Free gear");
    } else if (guide::has_something_to_buy(*frame.view, building)) {
        draw_gem(frame.pen, corner, 7);
    }
}

void draw_building_signs(Frame& frame) {
    const link::View& view = *frame.view;
    // While a friend waits for an answer, the shop's button gives that instead.
    const std::optional<std::size_t> near =
        frame.piloted() && !guide::is_asked(view) ? guide::building_in_reach(view) : std::nullopt;
    const auto& buildings = frame.catalogue().buildings;
    for (std::size_t i = 0; i < buildings.size(); ++i) {
        if (!buildings[i].stages.empty()) {
            draw_sign(frame, i, near == i);
        }
    }
}

void draw_pointer(const Frame& frame, Point target, Colour colour) {
    const Point me = in_u(frame.view->me()->motion.at);
    const float apart = length(target - me);
    const float bob = frame.pulse(1.2);
    if (apart > 3.2F) {
        const Point place = me + (target - me) * ((1.9F + 0.25F * bob) / apart);
        draw_arrow(frame.pen.moved(frame.on_screen(place)).turned(bearing(target - me)).scaled(13), colour);
    }
    const Point above = frame.on_screen(target - Point{0, 1.3F + 0.2F * bob});
    draw_arrow(frame.pen.moved(above).turned(pi / 2).scaled(10), colour);
}

void draw_edge_arrows(const Frame& frame, std::span<const Ping> pings) {
    std::vector<Box> taken;
    std::size_t named = 0;
    const auto claim = [&](Box area) {
        if (std::ranges::any_of(taken, [area](Box other) { return area.overlaps(other); })) {
            return false;
        }
        taken.push_back(area);
        return true;
    };
    for (const Absent& absent : absent_from(frame, pings)) {
        const Point at = edge_toward(frame, absent.at);
        const Point way = polar(bearing(absent.at - frame.size * 0.5F));
        // A ping is shown even on top of the arrow to the friend who stands by it.
        if (!claim(Box::about(at, {9, 9})) && absent.kind != Absent::Kind::ping) {
            continue;
        }
        draw_absent(frame, absent, at, way);
        std::string caption = caption_of(*frame.view, absent);
        const Point half{std::min(frame.width(caption, Font::small), 220.0F) / 2, 8};
        const Point from = at - way * (absent.kind == Absent::Kind::standing ? 0.0F : 24.0F);
        // The caption lies against the side of the mark that faces the middle of the screen.
        const Point side = way * (1 / std::max(std::abs(way.x), std::abs(way.y)));
        Point centre = from - side * (half + Point{16, 14});
        centre.x = std::max(std::min(centre.x, frame.size.x - half.x - 4), half.x + 4);
        if (named < max_named_arrows && is_free(frame, Box::about(centre, half)) &&
            claim(Box::about(centre, half))) {
            ++named;
            const Colour colour = absent.kind == Absent::Kind::downed ? paint::harm : colour_of(absent.seat);
            frame.pen.text(centre, std::move(caption), {.colour = lighter(colour, 0.5F), .max_width = 221});
        }
    }
}

} // namespace skerry::view::hud
