#include "client/view/ui/overlays.hpp"
#include "client/view/ui/widgets.hpp"

#include <fmt/core.h>

namespace skerry::view {
namespace {

constexpr Colour leash_colour = rgb(0xff8ad8);
constexpr Colour detection_colour = paint::paper;
constexpr float range_line = 0.06F;

Colour attack_colour(std::size_t index) {
    constexpr std::array colours{paint::gold, paint::sea_glass, paint::enemy_dot, rgb(0x9db4ff)};
    return colours[index % colours.size()];
}

const link::Enemy* inspected(const link::View& view) {
    return view.inspection ? view.enemy(view.inspection->enemy) : nullptr;
}

/// A range band runs from the edge of a square body, so its limit is a square with round corners.
void draw_band_limit(const Pen& pen, const link::Enemy& enemy, Length half_size, Length reach,
                     Colour colour) {
    std::vector<Point> edge;
    for (const Vec2 point : world::outline({.origin = enemy.at, .reach = reach, .body = half_size})) {
        edge.push_back(in_u(point));
    }
    pen.loop(edge, range_line, colour);
}

std::string target_text(const link::View& view, const replica::Inspection& inspection) {
    const double distance = core::to_u(inspection.target_distance);
    if (const link::Player* player = view.player(inspection.target); player != nullptr) {
        return fmt::format("{}, {:.1f} u away", view.player_name(player->seat), distance);
    }
    if (const link::Enemy* enemy = view.enemy(inspection.target); enemy != nullptr) {
        return fmt::format("{}, {:.1f} u away", view.archetype(*enemy).name, distance);
    }
    return "none";
}

void show_ranges(const replica::Inspection& inspection) {
    write_text(fmt::format("leash {:g} u from its post at ({:.1f}, {:.1f})",
                           core::to_u(inspection.leash_radius), core::to_u(inspection.post.x),
                           core::to_u(inspection.post.y)),
               leash_colour);
    for (const std::string* note : {&inspection.leash, &inspection.protection}) {
        if (!note->empty()) {
            write_wrapped(*note, leash_colour);
        }
    }
    write_text(fmt::format("detection {:g} u", core::to_u(inspection.detection_range)), detection_colour);
    for (std::size_t i = 0; i < inspection.attacks.size(); ++i) {
        const replica::AttackReadiness& attack = inspection.attacks[i];
        write_wrapped(fmt::format("{} {:g} to {:g} u, {}", attack.name, core::to_u(attack.range.min),
                                  core::to_u(attack.range.max),
                                  attack.charges > 0
                                      ? fmt::format("charges: {}", attack.charges)
                                      : fmt::format("ready in {:.1f} s", attack.ready_in.seconds())),
                      attack_colour(i));
    }
}

void show_verdict(const replica::BehaviorVerdict& verdict) {
    write_text(verdict.name + (verdict.running ? " (running)" : ""),
               verdict.holds ? paint::health : paint::harm, Font::small);
    ImGui::SameLine();
    write_text(verdict.source, darker(paint::dim, 0.2F), Font::small);
    ImGui::Indent();
    write_wrapped((verdict.holds ? "passes" : "fails") + (verdict.why.empty() ? "" : ": " + verdict.why));
    ImGui::Unindent();
}

} // namespace

void draw_inspected_ranges(const Pen& pen, const link::View& view) {
    const link::Enemy* enemy = inspected(view);
    if (enemy == nullptr) {
        return;
    }
    const replica::Inspection& inspection = *view.inspection;
    const Length half_size = view.archetype(*enemy).half_size;
    const Point at = in_u(enemy->at);
    const Point post = in_u(inspection.post);

    pen.ring(post, in_u(inspection.leash_radius), 2 * range_line, leash_colour);
    pen.line(post, at, range_line, leash_colour);
    pen.line(post, post - Point{0, 0.9F}, range_line, paint::ink);
    pen.moved(post).triangle({0, -0.9F}, {0.55F, -0.7F}, {0, -0.5F}, leash_colour);
    pen.ring(at, in_u(inspection.detection_range), range_line, detection_colour);
    draw_band_limit(pen, *enemy, half_size, 0, paint::paper);
    for (std::size_t i = 0; i < inspection.attacks.size(); ++i) {
        const Range<Length> range = inspection.attacks[i].range;
        draw_band_limit(pen, *enemy, half_size, range.max, attack_colour(i));
        if (range.min > 0) {
            draw_band_limit(pen, *enemy, half_size, range.min, darker(attack_colour(i), 0.25F));
        }
    }
    if (const link::Player* target = view.player(inspection.target); target != nullptr) {
        pen.line(at, in_u(target->motion.at), range_line, paint::harm);
    }
}

void show_inspector(const link::View& view) {
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(panel_units(8), panel_units(3)));
    {
        const Panel panel("inspector", PanelKind::tool, {{1, 1}, {-12, -10}, 360});
        if (const link::Enemy* enemy = inspected(view); enemy == nullptr) {
            write_text("Inspector", paint::gold, Font::strong);
            write_text("Click an enemy.");
        } else {
            const replica::Inspection& inspection = *view.inspection;
            const world::ArchetypeEntry& archetype = view.archetype(*enemy);
            write_wrapped(
                fmt::format("{} ({}, actor {})", archetype.name, archetype.id, index_of(inspection.enemy)),
                paint::gold);
            write_pair("State",
                       fmt::format("{}: {}", name_of(state_of(inspection.phase)), name_of(inspection.phase)),
                       90);
            write_pair("Health", fmt::format("{} of {}", inspection.hp, inspection.max_hp), 90);
            write_pair("Target", target_text(view, inspection), 90);
            ImGui::Separator();
            show_ranges(inspection);
            for (const std::string& note : inspection.notes) {
                write_wrapped(note, paint::paper, Font::small);
            }
            ImGui::Separator();
            std::ranges::for_each(inspection.behaviors, show_verdict);
        }
    }
    ImGui::PopStyleVar();
}

} // namespace skerry::view
