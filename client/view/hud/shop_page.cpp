#include "client/view/guide/shop.hpp"
#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/scene/draw_context.hpp"

#include <fmt/core.h>

namespace skerry::view::hud {
namespace {

using guide::Standing;

constexpr Point shop_size{880, 504};
constexpr float list_width = 470;
constexpr float ware_pitch = 37;
constexpr std::size_t wares_shown = 9;
constexpr std::size_t tabs_shown = 7;

void draw_tabs(Frame& frame, Box strip) {
    const auto& buildings = frame.catalogue().buildings;
    const std::size_t open = frame.pilot.panels->building();
    const std::size_t first = first_shown(open, tabs_shown);
    const float pitch = strip.size().x / real(std::min(buildings.size(), tabs_shown));
    for (std::size_t i = first; i < std::min(buildings.size(), first + tabs_shown); ++i) {
        const Box tab =
            Box::sized(strip.min + Point{pitch * real(i - first), 0}, {pitch - 5, strip.size().y});
        const Colour idle = frame.pointed_at(tab) ? lighter(slate, 0.1F) : slate;
        frame.pen.rounded_box(tab, 6, i == open ? darker(paint::timber, 0.35F) : idle);
        frame.pen.text(tab.centre(), buildings[i].name,
                       {Font::strong, i == open ? paint::paper : paint::dim, Align::centre, pitch - 16});
        draw_building_mark(frame, {tab.max.x - 6, tab.min.y + 3}, i);
        frame.hotspot(tab, Hotspot::Kind::tab, i);
    }
}

void draw_standing(const Frame& frame, Point right, const guide::Ware& ware) {
    const auto say = [&](const char* text, Colour colour) {
        frame.pen.text(right, text, {Font::small, colour, Align::right});
    };
    const Pen mark = frame.pen.moved(right - Point{76, 0}).scaled(7);
    const std::string cost = std::to_string(frame.catalogue().purchases[ware.id].cost);
    switch (ware.standing) {
    case Standing::equipped:
        draw_tick(mark, paint::health);
        say("Equipped", paint::health);
        break;
    case Standing::built:
        draw_tick(mark, paint::dim);
        say("Built", paint::dim);
        break;
    case Standing::owned: say("Free to equip", paint::sea_glass); break;
    case Standing::proposed: say("Proposed", paint::gold); break;
    case Standing::locked:
        draw_lock(frame.pen.moved(right - Point{7, 0}).scaled(8), faint);
        frame.pen.text(right - Point{20, 0}, cost, {Font::strong, paint::dim, Align::right});
        break;
    default:
        draw_gem(frame.pen, right - Point{7, 0}, 8);
        frame.pen.text(
            right - Point{20, 0}, cost,
            {Font::strong, ware.standing == Standing::for_sale ? paint::gold : paint::dim, Align::right});
    }
}

void draw_wares(Frame& frame, Point corner, std::span<const guide::Ware> wares) {
    const std::size_t choice = frame.pilot.panels->choice();
    const std::size_t first = first_shown(choice, wares_shown);
    for (std::size_t i = first; i < std::min(wares.size(), first + wares_shown); ++i) {
        const Box row =
            Box::sized(corner + Point{0, ware_pitch * real(i - first)}, {list_width, ware_pitch - 4});
        const world::PurchaseEntry& purchase = frame.catalogue().purchases[wares[i].id];
        const bool beyond = wares[i].standing == Standing::locked || wares[i].standing == Standing::too_dear;
        if (i == choice) {
            frame.pen.rounded_box(row.grown(2), 8, paint::gold);
        }
        const Colour idle = frame.pointed_at(row) ? lighter(slate, 0.08F) : slate;
        const Colour face = i == choice ? darker(highlight, 0.35F) : idle;
        frame.pen.rounded_box(row, 6, face);
        draw_ware_icon(frame, frame.pen.moved({row.min.x + 19, row.centre().y}).scaled(9), purchase, face,
                       beyond);
        const float y = row.centre().y;
        frame.pen.text({row.min.x + 38, y}, purchase.name,
                       {Font::strong, beyond ? paint::dim : paint::paper, Align::left, 195});
        frame.pen.text({row.min.x + 236, y}, purchase.slot.empty() ? "Whole party" : purchase.slot,
                       {Font::small, paint::dim, Align::left, 120});
        draw_standing(frame, {row.max.x - 12, y}, wares[i]);
        if (wares[i].standing == Standing::too_dear) {
            const float saved = fraction(real(frame.view->docking.bank), std::max(real(purchase.cost), 1.0F));
            frame.pen.box(Box::sized({row.min.x + 6, row.max.y - 3}, {(list_width - 12) * saved, 2}),
                          darker(paint::gold, 0.25F));
        }
        frame.hotspot(row, Hotspot::Kind::choice, i);
    }
    if (const std::size_t rows = wares.size() - std::min(first, wares.size()); rows < wares_shown) {
        frame.paragraph(corner + Point{10, ware_pitch * real(rows) + 6},
                        guide::teaser_of(*frame.view, frame.pilot.panels->building()),
                        {Font::small, paint::dim, Align::left, list_width - 20}, 2);
    }
}

void draw_shop_footer(const Frame& frame, Box area, std::size_t wares) {
    using enum Action;
    const guide::Keys keys = frame.keys();
    const world::Board& board = frame.view->board;
    const float y = area.max.y - 21;
    Phrase hints = keys.on_pad
                       ? Phrase{guide::Word::key("Left stick"), "Choose  ", guide::Word::key("LB"),
                                guide::Word::key("RB"), "Building"}
                       : Phrase{keys(up), keys(down), "Choose  ", keys(left), keys(right), "Building"};
    if (wares > wares_shown) {
        hints.emplace_back(fmt::format("  {} of {}", frame.pilot.panels->choice() + 1, wares));
    }
    frame.phrase({area.min.x + 20, y}, hints, {Font::small, paint::dim, Align::left});
    if (board.chapters > 0) {
        frame.pen.text(
            {area.max.x - 20, y},
            fmt::format("Prosperity {}: the more you build, the richer the lands", board.prosperity),
            {Font::small, paint::sea_glass, Align::right});
    }
}

} // namespace

void draw_shop_page(Frame& frame) {
    const guide::Panels& panels = *frame.pilot.panels;
    const world::BuildingEntry& building = frame.catalogue().buildings[panels.building()];
    const Box area = frame.page(shop_size, building.name, frame.back_key());
    const std::string bank = std::to_string(frame.view->docking.bank);
    const Point purse{area.max.x - 170, area.min.y + 28};
    frame.pen.text(purse, bank, {Font::large, paint::gold, Align::right});
    draw_chest(frame.pen.moved(purse - Point{frame.width(bank, Font::large) + 20, 0}).scaled(11));
    frame.paragraph(area.min + Point{22, 48}, building.description,
                    {Font::body, paint::dim, Align::left, shop_size.x - 44}, 1);
    draw_tabs(frame, Box::sized(area.min + Point{20, 80}, {shop_size.x - 35, 34}));

    const std::vector<guide::Ware> wares = guide::wares_of(*frame.view, panels.building());
    draw_wares(frame, area.min + Point{20, 128}, wares);
    if (panels.choice() < wares.size()) {
        draw_ware_card(frame, {area.min + Point{list_width + 34, 128}, area.max - Point{20, 47}},
                       wares[panels.choice()]);
    }
    draw_shop_footer(frame, area, wares.size());
}

} // namespace skerry::view::hud
