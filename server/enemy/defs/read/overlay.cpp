#include "server/enemy/defs/read/overlay_keys.hpp"

#include <fmt/format.h>

// What all overlays have in common, and the shared ones.

namespace skerry::enemy::defs {
namespace {

void list_shared_overlay_keys(Keys& keys, OverlayDraft& draft) {
    keys.optional("affix", draft.overlay.affix, Flag{}, "A wave may roll it for an elite.");
    keys.optional("weight", draft.overlay.weight, weight(), "Its share of those rolls.");
    list_overlay_keys(keys, draft);
    keys.optional("attacks", draft.attacks, table_of(Described{attack_form}, max_shared_attacks),
                  "Attacks that it adds, by name. They have no clips.");
    keys.optional(
        "first_behaviors", draft.first_behaviors,
        list_of(written(Described{behavior_form}), max_shared_behaviors),
        "Behaviors that are tried before the enemy's own. They name the overlay's attacks, or `any`.");
    keys.optional("triggers", draft.triggers, written(table_of(Described{trigger_form}, max_shared_triggers)),
                  "Triggers that the enemy has while it is on, by name.");
}

constexpr Object<OverlayDraft> shared_overlay_notation{"Shared overlay", list_shared_overlay_keys};

/// An attack with a weight may still be picked by the wearer's own `any`, but only an enemy that has one.
void warn_of_unused_attacks(const Enemy& alone, const Value& checked, Findings& findings) {
    for (const Attack& attack : alone.attacks) {
        const Value& written = checked.at("attacks").at(attack.name);
        const auto uses = [&](const Behavior& behavior) { return can_use(behavior, alone, attack); };
        const bool left_to_wearer = attack.equipment || (written.has("weight") && attack.goes_by_weight());
        if (!attack.trigger_only && !left_to_wearer && std::ranges::none_of(alone.behaviors, uses)) {
            findings.warn(written,
                          R"(no behavior or trigger of the overlay uses it; add one to "first_behaviors", )"
                          R"(or write a "weight" to leave it to a wearer's "any")");
        }
    }
}

/// The abilities are read as those of an enemy that has no others, and no rig.
Overlay read_shared_overlay(const Value& checked, std::size_t index, const Definitions& definitions,
                            Findings& findings) {
    const std::size_t errors = findings.errors();
    const OverlayDraft draft = shared_overlay_notation.read(checked);
    Overlay overlay = finish_overlay(draft, definitions.overlays[index].name, checked, findings);
    const ClipFinder no_clips(nullptr, findings);
    Enemy alone;
    for (const Value* attack : draft.attacks) {
        alone.attacks.push_back(read_attack(*attack, definitions, no_clips, findings));
    }
    alone.behaviors = read_behaviors(draft.first_behaviors, alone, no_clips, findings);
    if (draft.triggers != nullptr) {
        reserve_trigger_attacks({draft.triggers}, checked.at("attacks"), alone);
        add_triggers(*draft.triggers, static_cast<TriggerId>(max_own_triggers + index * max_shared_triggers),
                     shared_overlay(index), alone, definitions, findings);
    }
    if (findings.errors() == errors) {
        check_impact_chains(alone, findings);
        warn_of_unused_attacks(alone, checked, findings);
    }
    // Their names must not be taken for those of the enemy that wears it.
    const auto qualified = [&](auto items) {
        std::ranges::for_each(items, [&](auto& item) { item.name = overlay.name + "." + item.name; });
        return items;
    };
    overlay.attacks = qualified(alone.attacks);
    overlay.first_behaviors = qualified(alone.behaviors);
    overlay.triggers = qualified(alone.triggers);
    return overlay;
}

} // namespace

void list_overlay_keys(Keys& keys, OverlayDraft& draft) {
    Overlay& overlay = draft.overlay;
    keys.optional("lasts", overlay.lasts, duration(), "How long it stays on. Absent: until it is taken off.");
    keys.optional("title", overlay.title, Text{},
                  "Goes before the enemy's name, which is then always shown.");
    keys.optional("tint", overlay.tint, HexColour{}, "Colours the body, by up to a half.");
    keys.optional("aura", overlay.aura, HexColour{}, "A glowing ring round the body.");
    keys.optional("scale", overlay.scale, factor(0.1, 3),
                  "Multiplies the size of the look, but not of the body.");
    keys.optional("hp_mult", overlay.hp_mult, factor(0.1, max_large_factor),
                  "Multiplies full health. The enemy keeps its fraction of that.");
    keys.optional("attack_mult", overlay.attack_mult, factor(0, max_large_factor), "Multiplies `attack`.");
    keys.optional("speed_mult", overlay.speed_mult, factor(0, max_stat_factor), "Multiplies `speed`.");
    keys.optional("cooldown_mult", overlay.cooldown_mult, factor(0, max_large_factor),
                  "Multiplies cooldowns and `loaf`, but never a telegraph.");
    keys.optional("damage_taken_mult", overlay.damage_taken_mult, factor(0, max_large_factor),
                  "Multiplies the damage of each hit on the enemy. With 0, every hit is blocked.");
    keys.optional("shield", overlay.shield, factor(0, max_large_factor),
                  "Blocks this much damage, as a multiple of full health. The overlay then ends.");
    keys.optional("guard_half_angle", overlay.guard_half_angle, degrees(1, 180),
                  "`damage_taken_mult` and `shield` count only against attackers within this angle of the "
                  "enemy's facing.");
    keys.optional("regeneration", overlay.regeneration, fraction(),
                  "The fraction of full health that the enemy regains each second.");
    keys.optional("immune", draft.immune, list_of(written(Described{immunity_form}), 16),
                  "Adds to the enemy's immunities, and ends those statuses.");
}

Overlay finish_overlay(const OverlayDraft& draft, const std::string& name, const Value& written,
                       Findings& findings) {
    Overlay overlay = draft.overlay;
    overlay.name = name;
    overlay.source = written.source();
    add_immunities(draft.immune, overlay);
    if (written.has("guard_half_angle") && !overlay.alters_hits()) {
        findings.warn(written.at("guard_half_angle"),
                      R"(has no effect without "damage_taken_mult" or "shield")");
    }
    if (written.has("weight") && !overlay.affix) {
        findings.warn(written.at("weight"), R"(has no effect without "affix": true)");
    }
    return overlay;
}

OverlayId resolve_overlay(const Value* name, const Enemy& enemy, const Definitions& definitions,
                          Findings& findings) {
    const auto found = name != nullptr ? find_overlay(definitions, enemy, name->text) : std::nullopt;
    if (name != nullptr && !found) {
        findings.no_such(*name, "overlay", overlay_names(definitions, enemy));
    }
    return found.value_or(OverlayId::none);
}

OverlaySet resolve_overlays(const std::vector<const Value*>& names, const Enemy& enemy,
                            const Definitions& definitions, Findings& findings) {
    OverlaySet set;
    for (const Value* name : names) {
        const OverlaySet before = set;
        if (const OverlayId id = resolve_overlay(name, enemy, definitions, findings); id != OverlayId::none) {
            put_on(set, id, definitions);
        }
        before.for_each([&](OverlayId worn) {
            if (!set.has(worn)) {
                findings.error(*name,
                               fmt::format(R"(this would take the place of "{}": an enemy wears one affix )"
                                           "and one other shared overlay",
                                           overlay_of(definitions, enemy, worn).name));
            }
        });
    }
    return set;
}

FileKind overlay_file() {
    return {"overlay", "overlays/ID.json", file_form(shared_overlay_notation.form())};
}

std::vector<Document> name_shared_overlays(const DataFiles& files, Definitions& definitions,
                                           Findings& findings) {
    const Form form = overlay_file().form;
    std::vector<Document> documents = documents_in("overlays/", files, findings, max_shared_overlays);
    for (Document& document : documents) {
        if (document.value) {
            check(*document.value, form, findings);
        }
    }
    const auto is_affix = [](const Document& document) {
        return document.value && shared_overlay_notation.read(*document.value).overlay.affix;
    };
    sort_stably(documents, [&](const Document& document) { return !is_affix(document); });
    for (const Document& document : documents) {
        definitions.overlays.push_back({.name = document.id, .affix = is_affix(document)});
    }
    return documents;
}

void read_shared_overlays(const std::vector<Document>& documents, Definitions& definitions,
                          Findings& findings) {
    for (std::size_t k = 0; k < documents.size(); ++k) {
        if (documents[k].value) {
            definitions.overlays[k] = read_shared_overlay(*documents[k].value, k, definitions, findings);
        }
    }
    if (findings.errors() == 0) {
        check_spawn_chains(definitions, findings);
        check_overlay_chains(definitions, findings);
        check_variant_count(definitions, {"overlays", 0}, findings);
    }
}

void check_variant_count(const Definitions& definitions, const Source& blamed, Findings& findings) {
    if (const std::size_t count = variant_count(definitions); count > max_variants) {
        findings.add(
            {Severity::error, blamed, "",
             fmt::format("{} enemies and {} shared overlays make {} variants, and the most is {}; each "
                         "shared overlay multiplies them, so make some an enemy's own",
                         definitions.enemies.size(), definitions.overlays.size(), count, max_variants)});
    }
}

} // namespace skerry::enemy::defs
