#include "client/view/ui/hud.hpp"

#include "client/view/scene/players.hpp"
#include "client/view/scene/things.hpp"

#include <fmt/core.h>

namespace skerry::view {
namespace {

constexpr std::size_t max_listed = 8;
constexpr double shares_shown_seconds = 12;

/// What every part of the HUD is drawn from, in panel units.
struct Sheet {
    Pen pen;
    Point size;
    const link::View* view;
    const Controls* controls; ///< Null for an onlooker.

    const world::Catalogue& catalogue() const { return *view->catalogue; }
    std::string key(Action action) const { return controls != nullptr ? controls->label(action) : ""; }
    double seconds_until(Ticks tick) const { return (tick.count - view->tick) / core::ticks_per_second; }
};

std::string clock_text(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::ceil(std::max(seconds, 0.0)));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void draw_member(const Sheet& sheet, const Pen& pen, const replica::Member& member) {
    const auto player = std::ranges::find(sheet.view->players, member.seat, &link::Player::seat);
    const bool present = player != sheet.view->players.end();
    pen.rounded_box({{}, {210, 38}}, 7, paint::panel);
    pen.disc({15, 19}, 7, present ? colour_of(member.seat) : paint::dim);
    pen.text({30, 13}, member.name, {Font::small, present ? paint::paper : paint::dim, Align::left, 115});
    pen.bar({{30, 25}, {200, 30}}, present ? share(real(player->hp), real(sheet.catalogue().player.hp)) : 0,
            paint::health);
    const auto note = [&](std::string text, Colour colour) {
        pen.text({200, 13}, std::move(text), {Font::small, colour, Align::right});
    };
    if (!present) {
        note("away", paint::dim);
    } else if (player->stance == world::Stance::down) {
        note("down", paint::harm);
    } else if (player->ready) {
        note("ready", paint::health);
    } else if (player->haul > 0) {
        note(std::to_string(player->haul), paint::gold);
    }
}

void draw_party(const Sheet& sheet) {
    const auto& roster = sheet.view->roster;
    for (std::size_t i = 0; i < std::min(roster.size(), max_listed); ++i) {
        draw_member(sheet, sheet.pen.moved({12, 12 + 42 * real(i)}), roster[i]);
    }
    if (roster.size() > max_listed) {
        sheet.pen.text({20, 24 + 42 * real(max_listed)},
                       fmt::format("and {} more", roster.size() - max_listed), {.align = Align::left});
    }
}

void draw_docking(const Sheet& sheet) {
    const Pen pen = sheet.pen.moved({sheet.size.x / 2, 12});
    const world::Catalogue& catalogue = sheet.catalogue();
    const replica::Docking& docking = sheet.view->docking;
    pen.rounded_box({{-130, 0}, {130, docking.departs_at ? 56.0F : 30.0F}}, 8, paint::panel);
    pen.text({0, 15},
             catalogue.difficulty == world::Difficulty::normal
                 ? catalogue.land_name
                 : fmt::format("{} ({})", catalogue.land_name, name_of(catalogue.difficulty)),
             {.colour = paint::dim, .max_width = 244});
    if (!docking.departs_at) {
        return;
    }
    const double left = sheet.seconds_until(*docking.departs_at);
    const bool warned = left <= catalogue.departure_warning.seconds();
    pen.text({0, 38}, clock_text(left), {Font::large, warned ? paint::harm : paint::paper});
    if (warned) {
        pen.rounded_box({{-225, 64}, {225, 96}}, 8,
                        darker(paint::uninterruptible, 0.4F + 0.12F * wave(left)));
        pen.text({0, 80}, "The land is leaving! Get home or lose your haul.", {Font::strong});
    }
}

void draw_wealth(const Sheet& sheet, const link::Player* me, float top) {
    const Pen pen = sheet.pen.moved({sheet.size.x - 162, top});
    pen.rounded_box({{}, {150, 56}}, 7, paint::panel);
    draw_gem(pen, {18, 17}, 8);
    pen.text({34, 17}, "Haul", {Font::small, paint::dim, Align::left});
    pen.text({140, 17}, std::to_string(me != nullptr ? me->haul : 0),
             {Font::strong, paint::gold, Align::right});
    pen.rounded_box(Box::about({18, 40}, {8, 6}), 2, paint::timber);
    pen.box(Box::about({18, 39}, {2, 2}), paint::gold);
    pen.text({34, 40}, "Bank", {Font::small, paint::dim, Align::left});
    pen.text({140, 40}, std::to_string(sheet.view->docking.bank), {Font::strong, paint::paper, Align::right});
}

struct Slot {
    std::string name;
    std::string key;
    Colour colour;
    Ticks left;
    Ticks cooldown;
    bool selected = false;
};

void draw_slot(const Pen& pen, const Slot& slot) {
    const bool waiting = slot.left > Ticks{};
    pen.disc({}, 23, slot.selected ? paint::paper : darker(slot.colour, 0.55F));
    pen.disc({}, 20.5F, darker(slot.colour, 0.82F));
    pen.disc({}, 18, darker(slot.colour, waiting ? 0.3F : 0.55F),
             Sweep::clockwise(waiting ? share(real(slot.left.count), real(slot.cooldown.count)) : 1));
    if (!waiting) {
        pen.ring({}, 18, 4, slot.colour);
    }
    pen.text({}, slot.left >= one_second ? fmt::format("{:.0f}s", std::ceil(slot.left.seconds())) : slot.key,
             {.max_width = 60});
    const TextStyle style{.colour = slot.selected ? paint::paper : paint::dim, .max_width = 62};
    const std::size_t space = slot.name.find(' ');
    pen.text({0, 32}, slot.name.substr(0, space), style);
    if (space != std::string::npos) {
        pen.text({0, 45}, slot.name.substr(space + 1), style);
    }
}

void draw_abilities(const Sheet& sheet, const link::Player& me) {
    const world::Catalogue& catalogue = sheet.catalogue();
    std::vector<Slot> slots{{"Strike", sheet.key(Action::strike), paint::dim, me.motion.strike_cooldown,
                             catalogue.player.strike_interval},
                            {"Dodge", sheet.key(Action::dodge), paint::dim, me.motion.dodge_cooldown,
                             catalogue.player.dodge_cooldown}};
    for (std::size_t i = 0;
         i < std::min<std::size_t>(catalogue.player_techniques, world::max_player_techniques); ++i) {
        const world::TechniqueEntry& technique = catalogue.techniques[i];
        const bool selected = sheet.controls != nullptr && i == index_of(sheet.controls->technique());
        slots.push_back({technique.name, sheet.key(selected ? Action::cast : technique_action(i)),
                         technique.colour, me.technique_cooldowns[i], technique.cooldown, selected});
    }
    constexpr float pitch = 64;
    const float half = real(slots.size()) * pitch / 2;
    const Pen pen = sheet.pen.moved({sheet.size.x / 2, sheet.size.y - 20});
    pen.rounded_box({{-half - 6, -104}, {half + 6, 10}}, 10, paint::panel);
    const float health = share(real(me.hp), real(catalogue.player.hp));
    pen.bar({{8 - half, -95}, {half - 8, -79}}, health,
            darker(health > 0.3F ? paint::health : paint::harm, 0.3F));
    pen.text({0, -87}, fmt::format("{} / {}", me.hp, catalogue.player.hp));
    for (std::size_t i = 0; i < slots.size(); ++i) {
        draw_slot(pen.moved({(real(i) + 0.5F) * pitch - half, -47}), slots[i]);
    }
}

/// The one thing that the player most needs to be told.
std::string advice(const Sheet& sheet, const link::Player& me) {
    const link::View& view = *sheet.view;
    if (me.stance == world::Stance::down) {
        return me.revived_for > Ticks{}
                   ? "A friend is reviving you"
                   : fmt::format("You are down. Unless a friend revives you, you wake at home in {:.0f} s",
                                 std::ceil(std::max(sheet.seconds_until(me.wakes_at), 0.0)));
    }
    for (std::size_t i = 0; i < std::min(view.rooms.size(), sheet.catalogue().rooms.size()); ++i) {
        if (view.rooms[i] == replica::RoomState::shut &&
            sheet.catalogue().rooms[i].area.holds(world::tile_of(me.motion.at))) {
            return "The gates are shut until no enemy in here lives";
        }
    }
    if (view.map->under(me.motion.at) != world::Tile::home || !view.docking.departs_at) {
        return {};
    }
    if (!me.ready) {
        return fmt::format("Home is safe. Done with this land? Press {}", sheet.key(Action::ready));
    }
    return fmt::format("Ready for the next land: {} of {}",
                       std::ranges::count(view.players, true, &link::Player::ready), view.players.size());
}

void draw_shares(const Sheet& sheet) {
    const replica::Docking& docking = sheet.view->docking;
    if (!docking.last_shares || -sheet.seconds_until(docking.docked_at) > shares_shown_seconds) {
        return;
    }
    std::vector<replica::Share> shares = *docking.last_shares;
    std::ranges::sort(shares, {},
                      [](replica::Share one) { return std::pair(-std::int64_t{one.amount}, one.seat); });
    shares.resize(std::min(shares.size(), max_listed));
    const Pen pen = sheet.pen.moved({sheet.size.x / 2, 84});
    pen.rounded_box({{-190, 0}, {190, 52 + 26 * std::max(real(shares.size()), 1.0F)}}, 10, paint::panel);
    pen.text({0, 22}, "Brought home from the last land", {Font::strong, paint::gold});
    if (shares.empty()) {
        pen.text({0, 54}, "Nothing, this time", {Font::body, paint::dim});
    }
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Pen row = pen.moved({0, 54 + 26 * real(i)});
        row.text({-174, 0}, name_at(*sheet.view, shares[i].seat),
                 {Font::body, paint::paper, Align::left, 140});
        row.bar({{-25, -5}, {115, 5}}, share(real(shares[i].amount), real(std::max(shares[0].amount, 1))),
                colour_of(shares[i].seat));
        row.text({174, 0}, std::to_string(shares[i].amount), {Font::strong, paint::gold, Align::right});
    }
}

/// The edge of the screen reddens, so a hit is felt wherever one is looking.
void draw_pain(const Sheet& sheet, float strength) {
    constexpr float band = 4;
    for (int i = 0; i < 8; ++i) {
        const Box outer = Box{{}, sheet.size}.grown(-band * real(i));
        const Box inner = outer.grown(-band);
        const Colour colour = faded(paint::uninterruptible, strength * 0.07F * real(8 - i));
        sheet.pen.box({outer.min, {outer.max.x, inner.min.y}}, colour);
        sheet.pen.box({{outer.min.x, inner.max.y}, outer.max}, colour);
        sheet.pen.box({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, colour);
        sheet.pen.box({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, colour);
    }
}

} // namespace

float panel_scale(Point window_pixels) {
    return std::max(std::min(window_pixels.x / 1200, window_pixels.y / 720), 0.5F);
}

void Hud::draw(Canvas& canvas, const link::View& view, const Effects& effects, const Controls& controls) {
    draw_all(canvas, view, effects, &controls, 0);
}

void Hud::draw_for_onlooker(Canvas& canvas, const link::View& view, const Effects& effects, float reserved) {
    draw_all(canvas, view, effects, nullptr, reserved);
}

void Hud::draw_all(Canvas& canvas, const link::View& view, const Effects& effects, const Controls* controls,
                   float reserved) {
    const float scale = panel_scale(canvas.size());
    const Sheet sheet{Pen(canvas).scaled(scale), canvas.size() * (1 / scale) - Point{0, reserved}, &view,
                      controls};
    const link::Player* me = view.me();
    if (me != nullptr) {
        draw_pain(sheet,
                  me->stance == world::Stance::down ? 1 : effects.freshness(me->actor_id, Mark::hurt, 0.4F));
        draw_abilities(sheet, *me);
        if (std::string text = advice(sheet, *me); controls != nullptr && !text.empty()) {
            const Point at{sheet.size.x / 2, sheet.size.y - 145};
            sheet.pen.rounded_box(Box::about(at, {14 + 3.8F * real(text.size()), 14}), 8, paint::panel);
            sheet.pen.text(at, std::move(text), {Font::body});
        }
    }
    draw_party(sheet);
    draw_docking(sheet);
    draw_shares(sheet);
    const Box chart = minimap_.draw(sheet.pen, {{sheet.size.x - 237, 17}, {sheet.size.x - 17, 177}}, view);
    draw_wealth(sheet, me, chart.max.y + 11);
}

} // namespace skerry::view
