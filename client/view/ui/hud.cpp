#include "client/view/ui/hud.hpp"

#include "client/view/scene/draw_context.hpp"

#include <fmt/core.h>

namespace skerry::view {
namespace {

constexpr std::size_t max_listed = 8;
constexpr double shares_shown_seconds = 12;

/// What each part of the HUD needs in order to draw itself. The pen and the size are in panel units.
struct HudContext {
    Pen pen;
    Point size;
    const link::View* view;
    const Controls* controls; ///< Null in a replay.

    const world::Catalogue& catalogue() const { return *view->catalogue; }
    std::string key(Action action) const { return controls != nullptr ? controls->label(action) : ""; }
    double seconds_until(Ticks tick) const { return (tick.count - view->tick) / core::ticks_per_second; }
};

std::string clock_text(double seconds) {
    const auto whole = static_cast<std::int64_t>(std::ceil(std::max(seconds, 0.0)));
    return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

void draw_member(const HudContext& hud, const Pen& pen, const replica::Member& member) {
    const auto player = std::ranges::find(hud.view->players, member.seat, &link::Player::seat);
    const bool present = player != hud.view->players.end();
    pen.rounded_box({{}, {210, 38}}, 7, paint::panel);
    pen.disc({15, 19}, 7, present ? colour_of(member.seat) : paint::dim);
    pen.text({30, 13}, member.name, {Font::small, present ? paint::paper : paint::dim, Align::left, 115});
    pen.bar({{30, 25}, {200, 30}}, present ? fraction(real(player->hp), real(hud.catalogue().player.hp)) : 0,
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

void draw_party(const HudContext& hud) {
    const auto& roster = hud.view->roster;
    for (std::size_t i = 0; i < std::min(roster.size(), max_listed); ++i) {
        draw_member(hud, hud.pen.moved({12, 12 + 42 * real(i)}), roster[i]);
    }
    if (roster.size() > max_listed) {
        hud.pen.text({20, 24 + 42 * real(max_listed)}, fmt::format("and {} more", roster.size() - max_listed),
                     {.align = Align::left});
    }
}

void draw_docking(const HudContext& hud) {
    const Pen pen = hud.pen.moved({hud.size.x / 2, 12});
    const world::Catalogue& catalogue = hud.catalogue();
    const replica::Docking& docking = hud.view->docking;
    pen.rounded_box({{-130, 0}, {130, docking.departs_at ? 56.0F : 30.0F}}, 8, paint::panel);
    pen.text({0, 15},
             catalogue.difficulty == world::Difficulty::normal
                 ? catalogue.land_name
                 : fmt::format("{} ({})", catalogue.land_name, name_of(catalogue.difficulty)),
             {.colour = paint::dim, .max_width = 244});
    if (!docking.departs_at) {
        return;
    }
    const double left = hud.seconds_until(*docking.departs_at);
    const bool warned = left <= catalogue.departure_warning.seconds();
    pen.text({0, 38}, clock_text(left), {Font::large, warned ? paint::harm : paint::paper});
    if (warned) {
        pen.rounded_box({{-225, 64}, {225, 96}}, 8,
                        darker(paint::uninterruptible, 0.4F + 0.12F * wave(left)));
        pen.text({0, 80}, "The land is leaving! Get home or lose your haul.", {Font::strong});
    }
}

void draw_haul_and_bank(const HudContext& hud, const link::Player* me, float top) {
    const Pen pen = hud.pen.moved({hud.size.x - 162, top});
    pen.rounded_box({{}, {150, 56}}, 7, paint::panel);
    draw_gem(pen, {18, 17}, 8);
    pen.text({34, 17}, "Haul", {Font::small, paint::dim, Align::left});
    pen.text({140, 17}, std::to_string(me != nullptr ? me->haul : 0),
             {Font::strong, paint::gold, Align::right});
    pen.rounded_box(Box::about({18, 40}, {8, 6}), 2, paint::timber);
    pen.box(Box::about({18, 39}, {2, 2}), paint::gold);
    pen.text({34, 40}, "Bank", {Font::small, paint::dim, Align::left});
    pen.text({140, 40}, std::to_string(hud.view->docking.bank), {Font::strong, paint::paper, Align::right});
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
             Sweep::clockwise(waiting ? fraction(real(slot.left.count), real(slot.cooldown.count)) : 1));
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

void draw_abilities(const HudContext& hud, const link::Player& me) {
    const world::Catalogue& catalogue = hud.catalogue();
    std::vector<Slot> slots{{"Strike", hud.key(Action::strike), paint::dim, me.motion.strike_cooldown,
                             catalogue.player.strike_interval},
                            {"Dodge", hud.key(Action::dodge), paint::dim, me.motion.dodge_cooldown,
                             catalogue.player.dodge_cooldown}};
    for (std::size_t i = 0;
         i < std::min<std::size_t>(catalogue.player_techniques, world::max_player_techniques); ++i) {
        const world::TechniqueEntry& technique = catalogue.techniques[i];
        const bool selected = hud.controls != nullptr && i == index_of(hud.controls->technique());
        slots.push_back({technique.name, hud.key(selected ? Action::cast : technique_action(i)),
                         technique.colour, me.technique_cooldowns[i], technique.cooldown, selected});
    }
    constexpr float pitch = 64;
    const float half = real(slots.size()) * pitch / 2;
    const Pen pen = hud.pen.moved({hud.size.x / 2, hud.size.y - 20});
    pen.rounded_box({{-half - 6, -104}, {half + 6, 10}}, 10, paint::panel);
    const float health = fraction(real(me.hp), real(catalogue.player.hp));
    pen.bar({{8 - half, -95}, {half - 8, -79}}, health,
            darker(health > 0.3F ? paint::health : paint::harm, 0.3F));
    pen.text({0, -87}, fmt::format("{} / {}", me.hp, catalogue.player.hp));
    for (std::size_t i = 0; i < slots.size(); ++i) {
        draw_slot(pen.moved({(real(i) + 0.5F) * pitch - half, -47}), slots[i]);
    }
}

/// Returns the single most useful hint for the player's situation, or an empty string.
std::string advice(const HudContext& hud, const link::Player& me) {
    const link::View& view = *hud.view;
    if (me.stance == world::Stance::down) {
        return me.revived_for > Ticks{}
                   ? "A friend is reviving you"
                   : fmt::format("You are down. Unless a friend revives you, you wake at home in {:.0f} s",
                                 std::ceil(std::max(hud.seconds_until(me.wakes_at), 0.0)));
    }
    for (std::size_t i = 0; i < std::min(view.rooms.size(), hud.catalogue().rooms.size()); ++i) {
        if (view.rooms[i] == replica::RoomState::shut &&
            hud.catalogue().rooms[i].area.holds(world::tile_of(me.motion.at))) {
            return "The gates are shut until no enemy in here lives";
        }
    }
    if (view.map->under(me.motion.at) != world::Tile::home || !view.docking.departs_at) {
        return {};
    }
    if (!me.ready) {
        return fmt::format("Home is safe. Done with this land? Press {}", hud.key(Action::ready));
    }
    return fmt::format("Ready for the next land: {} of {}",
                       std::ranges::count(view.players, true, &link::Player::ready), view.players.size());
}

void draw_shares(const HudContext& hud) {
    const replica::Docking& docking = hud.view->docking;
    if (!docking.last_shares || -hud.seconds_until(docking.docked_at) > shares_shown_seconds) {
        return;
    }
    std::vector<replica::Share> shares = *docking.last_shares;
    std::ranges::sort(shares, {},
                      [](replica::Share one) { return std::pair(-std::int64_t{one.amount}, one.seat); });
    shares.resize(std::min(shares.size(), max_listed));
    const Pen pen = hud.pen.moved({hud.size.x / 2, 84});
    pen.rounded_box({{-190, 0}, {190, 52 + 26 * std::max(real(shares.size()), 1.0F)}}, 10, paint::panel);
    pen.text({0, 22}, "Brought home from the last land", {Font::strong, paint::gold});
    if (shares.empty()) {
        pen.text({0, 54}, "Nothing, this time", {Font::body, paint::dim});
    }
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Pen row = pen.moved({0, 54 + 26 * real(i)});
        row.text({-174, 0}, hud.view->player_name(shares[i].seat),
                 {Font::body, paint::paper, Align::left, 140});
        row.bar({{-25, -5}, {115, 5}}, fraction(real(shares[i].amount), real(std::max(shares[0].amount, 1))),
                colour_of(shares[i].seat));
        row.text({174, 0}, std::to_string(shares[i].amount), {Font::strong, paint::gold, Align::right});
    }
}

/// The edge of the screen reddens, so that the player notices a hit wherever they are looking.
void draw_damage_border(const HudContext& hud, float strength) {
    constexpr float band = 4;
    for (int i = 0; i < 8; ++i) {
        const Box outer = Box{{}, hud.size}.grown(-band * real(i));
        const Box inner = outer.grown(-band);
        const Colour colour = faded(paint::uninterruptible, strength * 0.07F * real(8 - i));
        hud.pen.box({outer.min, {outer.max.x, inner.min.y}}, colour);
        hud.pen.box({{outer.min.x, inner.max.y}, outer.max}, colour);
        hud.pen.box({{outer.min.x, inner.min.y}, {inner.min.x, inner.max.y}}, colour);
        hud.pen.box({{inner.max.x, inner.min.y}, {outer.max.x, inner.max.y}}, colour);
    }
}

} // namespace

float panel_scale(Point window_pixels) {
    return std::max(std::min(window_pixels.x / 1200, window_pixels.y / 720), 0.5F);
}

void Hud::draw(Canvas& canvas, const link::View& view, const Effects& effects, const Controls* controls,
               float reserved) {
    const float scale = panel_scale(canvas.size());
    const HudContext hud{Pen(canvas).scaled(scale), canvas.size() * (1 / scale) - Point{0, reserved}, &view,
                         controls};
    const link::Player* me = view.me();
    if (me != nullptr) {
        draw_damage_border(hud, me->stance == world::Stance::down
                                    ? 1
                                    : effects.remaining(me->actor_id, ActorEffect::hurt, 0.4F));
        draw_abilities(hud, *me);
        if (std::string text = advice(hud, *me); controls != nullptr && !text.empty()) {
            const Point at{hud.size.x / 2, hud.size.y - 145};
            hud.pen.rounded_box(Box::about(at, {14 + 3.8F * real(text.size()), 14}), 8, paint::panel);
            hud.pen.text(at, std::move(text), {Font::body});
        }
    }
    draw_party(hud);
    draw_docking(hud);
    draw_shares(hud);
    const Box chart = minimap_.draw(hud.pen, {{hud.size.x - 237, 17}, {hud.size.x - 17, 177}}, view);
    draw_haul_and_bank(hud, me, chart.max.y + 11);
}

} // namespace skerry::view
