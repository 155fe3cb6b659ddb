#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/scene/draw_context.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

constexpr Point card_size{284, 356};
constexpr float card_gap = 14;
constexpr std::size_t cards_shown = 3;
constexpr auto risk_words = core::names("Calm", "Fair", "Rough", "Fierce", "Deadly");

/// Draws an island whose outline follows from the land's id. It darkens with the risk, and has more guards.
void draw_vignette(const Frame& frame, Box area, const world::Offer& offer) {
    const float menace = fraction(real(offer.risk) - 1, 4);
    const Colour sea = mix(rgb(0x2a6f8f), rgb(0x2c2748), menace);
    const Colour ground = mix(rgb(0x7f9c5c), rgb(0x6d5560), menace);
    frame.pen.rounded_box(area, 6, sea);
    double seed = 0;
    for (const char letter : offer.land_id) {
        seed = std::fmod(seed * 7.31 + letter * 0.137, 1.0);
    }
    Polygon shore;
    for (int i = 0; i < 40; ++i) {
        const double turn = i / 40.0;
        const float reach = 0.8F + 0.12F * wave(3 * turn + seed) + 0.08F * wave(5 * turn + 9 * seed);
        shore.push_back(polar(real(turn) * full_turn, reach) * Point{96, 29});
    }
    const Pen pen = frame.pen.moved(area.centre());
    pen.scaled({1.16F, 1.26F}).fan({}, shore, lighter(sea, 0.14F));
    pen.scaled({1.04F, 1.1F}).fan({}, shore, mix(ground, rgb(0xe6d3a0), 0.7F));
    pen.fan({}, shore, ground);
    const int guards = offer.horde ? 70 : 3 * offer.risk;
    for (int i = 1; i <= guards; ++i) {
        // The golden angle spreads any number of dots evenly.
        const Point at = polar(2.4F * real(i), std::sqrt(real(i) / real(guards))) * Point{62, 18};
        pen.disc(at, offer.horde ? 1.8F : 2.6F, paint::enemy_dot);
    }
    if (!offer.boss.empty()) {
        pen.disc({}, 19, paint::ink);
        draw_skull(pen.scaled(13), paint::paper);
    }
}

void draw_stakes(const Frame& frame, Point corner, const world::Offer& offer) {
    const Pen pen = frame.pen.moved(corner);
    const auto risk = std::clamp<std::size_t>(offer.risk, 1, risk_words.size());
    const Colour heat = mix(paint::gold, paint::harm, fraction(real(risk) - 1, 3));
    pen.text({}, "Risk", {Font::body, paint::dim, Align::left});
    for (std::size_t i = 0; i < risk_words.size(); ++i) {
        draw_skull(pen.moved({80 + 20 * real(i), 0}).scaled(8), i < risk ? heat : darker(paint::dim, 0.68F));
    }
    pen.text({182, 0}, std::string(risk_words[risk - 1]), {Font::small, heat, Align::left});
    pen.text({0, 25}, "Reward", {Font::body, paint::dim, Align::left});
    draw_gem(pen, {80, 25}, 8);
    pen.text({94, 25}, fmt::format("about {}", offer.reward < 50 ? offer.reward : offer.reward / 10 * 10),
             {Font::strong, paint::gold, Align::left});
}

void draw_votes(const Frame& frame, Point corner, std::size_t offer) {
    constexpr std::size_t most_dots = 20;
    std::string names;
    std::size_t count = 0;
    for (const world::SeatEntry& entry : frame.view->board.seats) {
        if (entry.vote != offer) {
            continue;
        }
        if (count < most_dots) {
            frame.pen.disc(corner + Point{6 + 12.5F * real(count), 0}, 5.5F, colour_of(entry.seat));
        }
        names += (count++ > 0 ? ", " : "") + frame.view->player_name(entry.seat);
    }
    const float room = card_size.x - 28;
    if (count == 0 || frame.width(names, Font::small) > room) {
        names = count == 0 ? "No votes yet" : fmt::format("{} votes", count);
    }
    frame.pen.text(corner + Point{0, 18}, names,
                   {Font::small, count > 0 ? paint::paper : faint, Align::left});
}

void draw_offer(Frame& frame, Box card, std::size_t index) {
    const world::Offer& offer = frame.view->board.offers[index];
    const bool chosen = index == frame.pilot.panels->choice();
    if (chosen) {
        frame.pen.rounded_box(card.grown(3), 11, paint::gold);
    }
    frame.pen.rounded_box(card, 8, chosen ? darker(highlight, 0.4F) : slate);
    draw_vignette(frame, Box::sized(card.min + Point{6, 6}, {card_size.x - 12, 80}), offer);
    const float x = card.min.x + 14;
    const float room = card_size.x - 28;
    const Font font = frame.width(offer.name, Font::large) <= room ? Font::large : Font::strong;
    frame.pen.text({x, card.min.y + 106}, offer.name, {font, paint::paper, Align::left, room});
    draw_stakes(frame, {x, card.min.y + 136}, offer);
    float y = card.min.y + 178;
    const auto line = [&](const std::string& text, Colour colour) {
        y = frame.paragraph({x, y}, text, {Font::small, colour, Align::left, room}, 1);
    };
    line(offer.boss.empty() ? "" : "Boss: " + offer.boss, lighter(paint::harm, 0.3F));
    line(offer.advances ? "Win here to end the chapter" : "", paint::gold);
    line(offer.horde ? "A horde comes here" : "", lighter(paint::enemy_dot, 0.2F));
    frame.paragraph({x, y + 3}, offer.twist, {Font::body, paint::paper, Align::left, room},
                    static_cast<std::size_t>((card.max.y - 48 - y) / line_height));
    draw_votes(frame, {x, card.max.y - 34}, index);
    frame.hotspot(card, Hotspot::Kind::choice, index);
}

} // namespace

void draw_lands_page(Frame& frame) {
    const world::Board& board = frame.view->board;
    const guide::Keys keys = frame.keys();
    const float pitch = card_size.x + card_gap;
    const Box area =
        frame.page({pitch * cards_shown + 26, card_size.y + 146}, "Where next?", frame.back_key());
    const float room = area.size().x - 44;
    const bool fits = frame.width(board.goal, Font::body) <= room;
    frame.paragraph(area.min + Point{22, fits ? 50.0F : 45.0F}, board.goal,
                    {fits ? Font::body : Font::small, paint::dim, Align::left, room}, 2);

    const std::size_t choice = frame.pilot.panels->choice();
    const std::size_t first = first_shown(choice, cards_shown);
    const std::size_t count = std::min(board.offers.size() - first, cards_shown);
    const float left = area.centre().x - (pitch * real(count) - card_gap) / 2;
    for (std::size_t i = 0; i < count; ++i) {
        draw_offer(frame, Box::sized({left + pitch * real(i), area.min.y + 82}, card_size), first + i);
    }

    const float y = area.max.y - 32;
    Phrase hint = keys.on_pad ? Phrase{guide::Word::key("Left stick"), "Choose"}
                              : Phrase{keys(Action::left), keys(Action::right), "Choose"};
    if (board.offers.size() > cards_shown) {
        hint.emplace_back(fmt::format("{} of {}", choice + 1, board.offers.size()));
    }
    frame.phrase({area.min.x + 22, y}, hint, {Font::small, paint::dim, Align::left});
    const bool alone = frame.view->players.size() <= 1;
    frame.button(Box::about({area.centre().x, y}, {card_size.x / 2, 19}),
                 {keys.confirm(), alone ? "Set sail" : "Vote, and be ready"}, Hotspot::Kind::confirm, 0,
                 darker(paint::sea_glass, 0.5F));
    frame.pen.text({area.max.x - 22, y}, alone ? "This land leaves for good" : "You sail when all are ready",
                   {Font::small, paint::dim, Align::right});
}

} // namespace skerry::view::hud
