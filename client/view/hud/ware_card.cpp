#include "client/view/guide/figures.hpp"
#include "client/view/hud/icons.hpp"
#include "client/view/hud/parts.hpp"
#include "client/view/scene/draw_context.hpp"
#include "shared/world/slots.hpp"

// The part of the shop that shows one ware: what it looks like, what it does, and how it compares.

namespace skerry::view::hud {
namespace {

using guide::Standing;

constexpr Colour velvet = darker(slate, 0.3F);

std::string kind_text(const world::Catalogue& catalogue, const world::PurchaseEntry& purchase) {
    if (purchase.slot.empty()) {
        return "Works for the whole party";
    }
    return guide::technique_for(catalogue, purchase) ? "A new form of " + purchase.slot
                                                     : purchase.slot + ": you equip one at a time";
}

/// Returns a weapon's own model, or else the building as a purchase for the whole party would leave it.
const world::Model* model_of(const link::View& view, world::PurchaseId ware) {
    const world::Catalogue& catalogue = *view.catalogue;
    const world::PurchaseEntry& purchase = catalogue.purchases[ware];
    if (purchase.slot == world::weapon_slot && purchase.rules && purchase.rules->weapon_model) {
        return &catalogue.models[*purchase.rules->weapon_model];
    }
    const auto& stages = catalogue.buildings[purchase.building].stages;
    if (!purchase.slot.empty() || stages.empty()) {
        return nullptr;
    }
    const auto others = std::ranges::count_if(view.board.owned, [&](world::PurchaseId id) {
        return id != ware && catalogue.purchases[id].building == purchase.building;
    });
    return &catalogue.models[stages[std::min<std::size_t>(others + 1, stages.size() - 1)]];
}

void draw_picture(const Frame& frame, Box area, const guide::Ware& ware) {
    frame.pen.rounded_box(area, 8, velvet);
    const Pen pen = frame.pen.moved(area.centre());
    if (const world::Model* model = model_of(*frame.view, ware.id)) {
        const Sprite sprite(*model);
        const Point size = sprite.bounds().size();
        const float fit = std::min((area.size().x - 14) / std::max(size.x, 0.1F),
                                   (area.size().y - 14) / std::max(size.y, 0.1F));
        sprite.draw(pen.scaled(fit).moved(sprite.bounds().centre() * -1.0F), {.seconds = frame.clock});
    } else {
        draw_ware_icon(frame, pen.scaled(area.size().y * 0.34F), frame.catalogue().purchases[ware.id], velvet,
                       false);
    }
}

void draw_figures(const Frame& frame, Box area, std::span<const guide::Figure> figures) {
    constexpr float pitch = 22;
    float y = area.centre().y - pitch * (real(figures.size()) - 1) / 2;
    for (const guide::Figure& figure : figures) {
        const Colour changed = figure.better ? paint::health : paint::interruptible;
        frame.pen.text({area.min.x, y}, figure.name, {Font::small, paint::dim, Align::left});
        frame.pen.text({area.max.x - 76, y}, figure.value,
                       {Font::strong, figure.now.empty() ? paint::paper : changed, Align::right});
        frame.pen.text({area.max.x, y}, figure.now.empty() ? "" : "now " + figure.now,
                       {Font::small, paint::dim, Align::right});
        y += pitch;
    }
}

} // namespace

void draw_ware_icon(const Frame& frame, const Pen& pen, const world::PurchaseEntry& purchase,
                    Colour background, bool dull) {
    const auto shade = [dull](Colour colour) { return darker(colour, dull ? 0.45F : 0); };
    if (const std::optional<std::size_t> index = guide::technique_for(frame.catalogue(), purchase)) {
        const world::TechniqueEntry& plain = frame.catalogue().techniques[*index];
        draw_element(pen, plain.element, shade(plain.colour), background);
    } else if (purchase.slot == world::weapon_slot) {
        draw_sword(pen, shade(paint::paper));
    } else if (purchase.slot == world::dodge_slot) {
        draw_chevrons(pen, shade(paint::paper));
    } else if (purchase.slot.empty()) {
        draw_house(pen, shade(paint::timber));
    } else {
        pen.ring({0, -0.4F}, 0.5F, 0.16F, shade(paint::dim));
        pen.diamond({0, 0.4F}, {0.5F, 0.62F}, shade(paint::sea_glass));
    }
}

void draw_ware_card(Frame& frame, Box area, const guide::Ware& ware) {
    const world::PurchaseEntry& purchase = frame.catalogue().purchases[ware.id];
    const float x = area.min.x + 16;
    const float room = area.size().x - 32;
    frame.pen.rounded_box(area, 8, slate);
    frame.pen.text({x, area.min.y + 26}, purchase.name, {Font::large, paint::paper, Align::left, room});
    frame.pen.text({x, area.min.y + 51}, kind_text(frame.catalogue(), purchase),
                   {Font::small, paint::sea_glass, Align::left, room});
    const float below = frame.paragraph({x, area.min.y + 68}, purchase.description,
                                        {Font::body, paint::paper, Align::left, room}, 5);
    // The picture shrinks to make room for a long description.
    const Box showcase{{x, std::max(below + 4, area.max.y - 196)}, {area.max.x - 16, area.max.y - 104}};
    const std::vector<guide::Figure> figures = guide::figures_of(*frame.view, purchase);
    const float picture_width = figures.empty() ? room : 108;
    draw_picture(frame, Box::sized(showcase.min, {picture_width, showcase.size().y}), ware);
    draw_figures(frame, {showcase.min + Point{picture_width + 12, 0}, showcase.max}, figures);
    const Box button{{x, area.max.y - 52}, area.max - Point{16, 14}};
    const bool refused = ware.standing == Standing::locked || ware.standing == Standing::too_dear;
    const auto note = frame.wrap(ware.note, Font::body, room, 2);
    const float foot = ware.verb.empty() ? button.max.y : button.min.y - 10;
    frame.lines({x, foot - line_height * real(note.size())}, note,
                {Font::body, refused ? paint::interruptible : paint::dim, Align::left});
    if (!ware.verb.empty()) {
        frame.button(button, {frame.keys().confirm(), ware.verb}, Hotspot::Kind::confirm, 0,
                     darker(paint::sea_glass, 0.5F));
    }
}

} // namespace skerry::view::hud
