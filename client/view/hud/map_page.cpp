#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/ui/minimap.hpp"

namespace skerry::view::hud {
namespace {

constexpr float legend_width = 170;
constexpr float large_marks = 1.7F;

Point place_on(const Frame& frame, Box chart, Point at) {
    return chart.min + at * (chart.size().x / real(std::max(frame.view->map->width(), 1)));
}

void draw_chart_pings(const Frame& frame, Box chart, std::span<const Ping> pings, float size) {
    for (const Ping& ping : pings) {
        draw_ping_mark(frame.pen.moved(place_on(frame, chart, ping.at)).scaled(size), colour_of(ping.by),
                       ping.age);
    }
}

/// Names the bosses and the friends, as far as there is room to.
void name_on_chart(const Frame& frame, Box chart) {
    const link::View& view = *frame.view;
    std::vector<Box> taken;
    const auto name = [&](Vec2 at, std::string text, Colour colour) {
        const Box area = Box::about(place_on(frame, chart, in_u(at)) - Point{0, 19},
                                    {frame.width(text, Font::small) / 2 + 2, 8});
        if (std::ranges::none_of(taken, [area](Box other) { return area.overlaps(other); })) {
            taken.push_back(area);
            frame.pen.text(area.centre(), std::move(text), {.colour = colour});
        }
    };
    if (view.me() != nullptr) {
        name(view.me()->motion.at, "You", paint::paper);
    }
    for (const link::Enemy& enemy : view.enemies) {
        if (enemy.net.phase != world::Phase::dead && view.archetype(enemy).tier == world::Tier::boss) {
            name(enemy.at, view.archetype(enemy).name, lighter(paint::enemy_dot, 0.4F));
        }
    }
    for (const link::Player& player : view.players) {
        if (player.seat != view.seat) {
            name(player.motion.at, view.player_name(player.seat), lighter(colour_of(player.seat), 0.4F));
        }
    }
}

void draw_legend(const Frame& frame, Point at) {
    const auto entry = [&](const char* meaning) {
        const Pen mark = frame.pen.moved(at);
        mark.text({20, 0}, meaning, {Font::body, paint::dim, Align::left});
        at.y += 27;
        return mark;
    };
    const Colour friendly = seat_colours[1];
    draw_arrow(entry("You").scaled(7), paint::paper);
    draw_arrow(entry("A friend").scaled(5.5F), friendly);
    draw_cross(entry("A downed friend").scaled(8), paint::harm);
    entry("A crystal").diamond({}, {4, 5}, paint::sea_glass);
    entry("A richer one").diamond({}, {6.5F, 8}, paint::sea_glass);
    entry("An enemy").disc({}, 4.4F, paint::enemy_dot);
    const Pen boss = entry("A boss");
    boss.disc({}, 9.5F, paint::enemy_dot);
    draw_skull(boss.scaled(6), paint::paper);
    constexpr std::array<Point, 4> square{{{-7, -7}, {7, -7}, {7, 7}, {-7, 7}}};
    entry("A room to clear").loop(square, 2, paint::gold);
    draw_house(entry("A shop, at home").scaled(7), paint::timber);
    draw_ping_mark(entry("A ping").scaled(7), friendly, 0);
}

} // namespace

float draw_minimap(Frame& frame, Minimap& minimap, std::span<const Ping> pings, float top) {
    const Box room =
        Box::sized({frame.size.x - margin - column_width + 5, top + 5}, {column_width - 10, 140});
    const Box chart = Minimap::fitted(room, *frame.view->map);
    const Box area{room.min - Point{5, 5}, {room.max.x + 5, chart.max.y + 5}};
    frame.panel(area);
    minimap.draw(frame.pen, room, *frame.view);
    draw_chart_pings(frame, chart, pings, 4.5F);
    frame.hotspot(chart, Hotspot::Kind::chart);
    return area.max.y + 5;
}

void draw_map_page(Frame& frame, Minimap& minimap, std::span<const Ping> pings) {
    const link::View& view = *frame.view;
    const guide::Keys keys = frame.keys();
    const Point most{std::min(frame.size.x - 40, 1140.0F), std::min(frame.size.y - 96, 680.0F)};
    const Point around{legend_width + 50, 116};
    const Point fit = Minimap::fitted({{}, most - around}, *view.map).size();
    const Point size{std::max(fit.x, 480.0F), std::max(fit.y, 340.0F)};
    const Box area = frame.page(size + around, frame.catalogue().land_name, keys(Action::map));
    const Box room = Box::sized(area.min + Point{20, 56}, size);
    frame.pen.box(room, darker(frame.catalogue().palette.water, 0.35F));
    const Box chart = minimap.draw(frame.pen, Box::about(room.centre(), fit * 0.5F), view, large_marks);
    frame.hotspot(chart, Hotspot::Kind::chart);
    name_on_chart(frame, chart);
    draw_chart_pings(frame, chart, pings, 8);
    draw_legend(frame, {room.max.x + 28, room.min.y + 14});

    const TextStyle note{Font::body, paint::dim, Align::left, area.size().x - 40};
    const float y = frame.paragraph({room.min.x, room.max.y + 10},
                                    view.board.objective.empty() ? view.board.twist : view.board.objective,
                                    {Font::body, paint::paper, Align::left, note.max_width}, 1);
    frame.paragraph({room.min.x, y + 2}, view.board.goal, note, 1);
    if (!guide::has_board(view)) {
        return;
    }
    const Point hint{room.max.x + 18, room.max.y - 12};
    frame.phrase(hint, {keys.on_pad ? keys(Action::ping) : guide::Word::key("Click"), "Ping"}, note);
    if (keys.on_pad) {
        frame.phrase(hint - Point{0, 27}, {guide::Word::key("Right stick"), "Point"}, note);
        const Pen cursor = frame.pen.moved(place_on(frame, chart, frame.pilot.panels->cursor()));
        for (int arm = 0; arm < 4; ++arm) {
            cursor.turned(real(arm) * pi / 2).line({7, 0}, {17, 0}, 2.5F, paint::gold);
        }
    }
}

} // namespace skerry::view::hud
