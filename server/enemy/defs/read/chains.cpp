#include "server/enemy/combat/attacks/traits.hpp"
#include "server/enemy/defs/read/overlay.hpp"

#include <fmt/format.h>

#include <functional>
#include <utility>

// Triggers can set each other off in three ways: an attack's impact runs another attack, an attack spawns
// an enemy that has triggers of its own, and an overlay's start puts on another. All are graphs, which must
// have no cycle and no long path.

namespace skerry::enemy::defs {
namespace {

struct ChainLink {
    const Trigger* trigger;
    std::size_t to;
};

/// Searches a graph depth first, and reports the first cycle or long chain in it.
class ChainSearch {
public:
    using NameOf = std::function<std::string_view(std::size_t)>;

    ChainSearch(std::vector<std::vector<ChainLink>> links, NameOf name, Findings& findings)
        : links_(std::move(links)), depths_(links_.size()), name_(std::move(name)), findings_(&findings) {}

    /// False if it reported anything.
    bool run() {
        for (start_ = 0; start_ < links_.size() && !reported_; ++start_) {
            depth_of(start_);
        }
        return !reported_;
    }

private:
    /// The number of links in the longest chain from a node.
    std::size_t depth_of(std::size_t node) {
        if (depths_[node] && path_.size() + *depths_[node] <= longest_chain) {
            return *depths_[node];
        }
        std::size_t depth = 0;
        for (const ChainLink& link : links_[node]) {
            const bool loops = link.to == start_ || std::ranges::count(path_, link.to, &ChainLink::to) > 0;
            path_.push_back(link);
            if (loops || path_.size() > longest_chain) {
                report(loops);
            }
            depth = reported_ ? depth : std::max(depth, depth_of(link.to) + 1);
            path_.pop_back();
        }
        depths_[node] = depth;
        return depth;
    }

    void report(bool loops) {
        if (std::exchange(reported_, true)) {
            return;
        }
        std::string story(name_(start_));
        for (const ChainLink& link : path_) {
            story += fmt::format(R"( -> trigger "{}" -> {})", link.trigger->name, name_(link.to));
        }
        const Trigger& last = *path_.back().trigger;
        findings_->add({Severity::error, last.source, "triggers." + last.name,
                        loops
                            ? fmt::format("these set each other off in a cycle: {}; end it with a copy that "
                                          "has no such trigger",
                                          story)
                            : fmt::format("a chain may have at most {} triggers, and this has more: {}",
                                          longest_chain, story)});
    }

    std::vector<std::vector<ChainLink>> links_;
    std::vector<std::optional<std::size_t>> depths_;
    NameOf name_;
    Findings* findings_;
    std::size_t start_ = 0;
    std::vector<ChainLink> path_;
    bool reported_ = false;
};

bool has_impact(const Attack& attack) {
    return combat::traits_of(attack.effect.kind).missile != combat::Missile::none || attack.stop_on_hit;
}

void add_spawn_links(const Enemy& enemy, std::vector<ChainLink>& links) {
    for (const Trigger& trigger : enemy.triggers) {
        const Attack* attack =
            trigger.attack == AttackId::none ? nullptr : &enemy.attacks[index_of(trigger.attack)];
        if (attack != nullptr && combat::traits_of(attack->effect.kind).spawns &&
            std::ranges::count(links, index_of(attack->brood.enemy), &ChainLink::to) == 0) {
            links.push_back({&trigger, index_of(attack->brood.enemy)});
        }
    }
}

/// Adds a link for each overlay that the start of another puts on. False if there was none.
bool add_start_links(const std::vector<Trigger>& triggers, std::vector<std::vector<ChainLink>>& links) {
    bool added = false;
    for (const Trigger& trigger : triggers) {
        if (trigger.on != Cue::overlay_start || trigger.of_overlay == OverlayId::none) {
            continue;
        }
        std::vector<ChainLink>& from = links[index_of(trigger.of_overlay)];
        for (const OverlayId applied : trigger.apply) {
            if (std::ranges::count(from, index_of(applied), &ChainLink::to) == 0) {
                from.push_back({&trigger, index_of(applied)});
                added = true;
            }
        }
    }
    return added;
}

} // namespace

void check_impact_chains(const Enemy& enemy, Findings& findings) {
    std::vector<std::vector<ChainLink>> links(enemy.attacks.size());
    for (const Trigger& trigger : enemy.triggers) {
        for (std::size_t k = 0; trigger.on == Cue::impact && k < enemy.attacks.size(); ++k) {
            const Attack& attack = enemy.attacks[k];
            const bool named = index_of(trigger.of_attack) == k;
            if (named && !has_impact(attack)) {
                findings.add(
                    {Severity::warning, trigger.source, "triggers." + trigger.name,
                     fmt::format(R"(this never fires: "{}" throws nothing that could make an impact; use )"
                                 R"("on": "attack" for the moment that its window opens)",
                                 attack.name)});
            } else if (has_impact(attack) && trigger.attack != AttackId::none &&
                       (named || (trigger.of_attack == AttackId::none && !attack.trigger_only))) {
                links[k].push_back({&trigger, index_of(trigger.attack)});
            }
        }
    }
    ChainSearch(
        std::move(links), [&](std::size_t k) -> std::string_view { return enemy.attacks[k].name; }, findings)
        .run();
}

void check_overlay_chains(const Definitions& definitions, Findings& findings) {
    std::vector<std::vector<ChainLink>> shared(max_own_overlays + definitions.overlays.size());
    for (const Overlay& overlay : definitions.overlays) {
        add_start_links(overlay.triggers, shared);
    }
    const auto is_sound = [&](std::vector<std::vector<ChainLink>> links, const Enemy& wearer) {
        const auto name = [&](std::size_t k) -> std::string_view {
            return overlay_of(definitions, wearer, static_cast<OverlayId>(k)).name;
        };
        return ChainSearch(std::move(links), name, findings).run();
    };
    if (!is_sound(shared, {})) {
        return;
    }
    for (const Enemy& plain : definitions.enemies) {
        std::vector<std::vector<ChainLink>> links = shared;
        bool any = false;
        for (std::size_t own = 0; own >> plain.overlays.size() == 0; ++own) {
            any = add_start_links(combination(plain, static_cast<std::uint8_t>(own)).triggers, links) || any;
        }
        if (any) {
            is_sound(std::move(links), plain);
        }
    }
}

void check_spawn_chains(const Definitions& definitions, Findings& findings) {
    std::vector<std::vector<ChainLink>> links;
    for (const Enemy& plain : definitions.enemies) {
        links.emplace_back();
        for (std::size_t own = 0; own >> plain.overlays.size() == 0; ++own) {
            add_spawn_links(combination(plain, static_cast<std::uint8_t>(own)), links.back());
        }
    }
    ChainSearch(
        std::move(links), [&](std::size_t k) -> std::string_view { return definitions.enemies[k].id; },
        findings)
        .run();
}

} // namespace skerry::enemy::defs
