#include "server/enemy/defs/read/overlay_keys.hpp"

#include <fmt/format.h>

#include <bit>

// An enemy's own overlay may patch most keys of its file. Each combination of them is laid over the file and
// read as an enemy, so a patch is checked exactly as a file is, and the tick only swaps one definition for
// another.

namespace skerry::enemy::defs {
namespace {

/// These say what an enemy is and where it is found, which cannot change while it lives. `immune` is added
/// to.
constexpr auto fixed_keys = std::to_array<std::string_view>(
    {"extends", "tier", "areas", "fauna", "hp", "half_size", "idle", "immune"});

struct OccasionDraft {
    const Value* behavior = nullptr;
    const Value* attack = nullptr;
    const Value* phase = nullptr;
};

void list_occasion_keys(Keys& keys, OccasionDraft& draft) {
    const auto names = either(Text{}, list_of(Text{}, max_behaviors));
    keys.optional("behavior", draft.behavior, names, "The behavior that it last chose is one of these.");
    keys.optional("attack", draft.attack, names, "It is making one of these attacks.");
    keys.optional("phase", draft.phase,
                  either(Word<world::Phase>{}, list_of(Word<world::Phase>{}, count_of<world::Phase>)),
                  "It is in one of these phases.");
}

constexpr Object<OccasionDraft> occasion_notation{"Occasion", list_occasion_keys};

void list_own_overlay_keys(Keys& keys, OverlayDraft& draft) {
    keys.optional("from_start", draft.overlay.from_start, Flag{},
                  "It is on when the enemy appears, and again after a leash reset.");
    keys.optional("during", draft.during, either(occasion_notation, list_of(occasion_notation, 8)),
                  "It goes on as one of these begins, and ends when none holds.");
    list_overlay_keys(keys, draft);
    keys.optional("first_behaviors", draft.first_behaviors,
                  list_of(written(Described{behavior_form}), max_behaviors),
                  "Behaviors that are tried before the enemy's others.");
    keys.optional("triggers", draft.triggers, written(table_of(Described{trigger_form}, max_own_triggers)),
                  "Triggers that the enemy has while it is on, by name.");
}

constexpr Object<OverlayDraft> own_overlay_notation{"Own overlay", list_own_overlay_keys};

const Form& keys_form() {
    static const Form form = enemy_keys_form();
    return form;
}

bool is_patchable(std::string_view key) {
    return std::ranges::count(keys_form().keys, key, &KeyForm::name) > 0 &&
           std::ranges::count(fixed_keys, key) == 0;
}

std::vector<const Value*> listed(const Value* value) {
    return value != nullptr ? one_or_more(*value) : std::vector<const Value*>{};
}

std::vector<std::string> texts_of(const Value* value) {
    std::vector<std::string> texts;
    for (const Value* item : listed(value)) {
        texts.push_back(item->text);
    }
    return texts;
}

Overlay read_own_overlay(const Value& written, Findings& findings) {
    const OverlayDraft draft = own_overlay_notation.read(written);
    Overlay overlay = finish_overlay(draft, written.key, written, findings);
    for (const Value* item : listed(draft.during)) {
        const OccasionDraft asked = occasion_notation.read(*item);
        Occasion& occasion =
            overlay.during.emplace_back(Occasion{texts_of(asked.behavior), texts_of(asked.attack)});
        for (const Value* phase : listed(asked.phase)) {
            occasion.phases.push_back(Word<world::Phase>::read(*phase));
        }
    }
    if (const Value* attacks = written.find("attacks")) {
        for (const Value& attack : attacks->items) {
            overlay.patched_attacks.push_back(attack.key);
        }
    }
    return overlay;
}

/// A copy of an object with only the members that pass a test.
template <typename Keep>
Value only_members(const Value& object, Keep keep) {
    Value kept{.kind = ValueKind::object, .place = object.place};
    std::ranges::copy_if(object.items, std::back_inserter(kept.items),
                         [&](const Value& member) { return keep(member.key); });
    return kept;
}

void patch_file(Value& file, const Value& overlay) {
    Value patch = only_members(overlay, is_patchable);
    patch.place = file.place;
    merge(file, patch);
}

void put_behaviors_first(Value& file, const Value& overlay) {
    if (const Value* first = overlay.find("first_behaviors")) {
        Value list = *first;
        list.key = "behaviors";
        if (const Value* rest = file.find("behaviors")) {
            list.items.insert(list.items.end(), rest->items.begin(), rest->items.end());
        }
        merge(file, {.kind = ValueKind::object, .items = {list}, .place = file.place});
    }
}

class OwnOverlayReader {
public:
    OwnOverlayReader(const Value& whole, Enemy& plain, const Definitions& definitions, const Sources& sources,
                     Findings& findings)
        : whole_(&whole), plain_(&plain), definitions_(&definitions), sources_(&sources),
          findings_(&findings) {}

    void read(bool sound) {
        const std::size_t errors = findings_->errors();
        note_triggers(*whole_, OverlayId::none);
        const auto overlays = std::make_shared<std::vector<Overlay>>();
        for (const Value& written : members_of("overlays")) {
            note_triggers(written, static_cast<OverlayId>(written_.size()));
            written_.push_back(&written);
            overlays->push_back(written.refused() ? Overlay{written.key}
                                                  : read_own_overlay(written, *findings_));
        }
        plain_->overlay_store = overlays;
        plain_->overlays = *overlays;
        arm(*plain_, *whole_, {});
        if (!written_.empty() && sound && findings_->errors() == errors && has_room()) {
            read_combinations();
        }
        if (!plain_->combinations) {
            plain_->overlays = {};
        }
    }

private:
    struct TriggerTable {
        const Value* table;
        TriggerId first;
        OverlayId owner;
    };

    std::span<const Value> members_of(std::string_view key) const {
        const Value* table = whole_->find(key);
        return table != nullptr ? std::span(table->items) : std::span<const Value>();
    }

    /// A trigger has the same id in every combination, so that it is still spent after a change.
    void note_triggers(const Value& holder, OverlayId owner) {
        const Value* table = holder.refused() ? nullptr : holder.find("triggers");
        if (table == nullptr) {
            return;
        }
        std::vector<std::string>& names = plain_->trigger_names;
        if (names.size() + table->items.size() > max_own_triggers) {
            findings_->error(
                *table, fmt::format("an enemy and its overlays may have at most {} triggers between them",
                                    max_own_triggers));
            return;
        }
        tables_.push_back({table, static_cast<TriggerId>(names.size()), owner});
        for (const Value& trigger : table->items) {
            names.push_back(trigger.key);
        }
    }

    void arm(Enemy& enemy, const Value& file, OverlaySet set) const {
        const std::size_t errors = findings_->errors();
        std::vector<const Value*> all;
        for (const auto& [table, first, owner] : tables_) {
            all.push_back(table);
            if (owner == OverlayId::none || set.has(owner)) {
                add_triggers(*table, first, owner, enemy, *definitions_, *findings_);
            }
        }
        reserve_trigger_attacks(all, file.at("attacks"), enemy);
        if (findings_->errors() == errors) {
            check_impact_chains(enemy, *findings_);
        }
    }

    bool has_room() const {
        std::size_t count = (std::size_t{1} << written_.size()) - 1;
        for (const Enemy& other : definitions_->enemies) {
            count += other.combinations ? other.combinations->size() : 0;
        }
        if (count > max_combinations) {
            findings_->error(
                whole_->at("overlays"),
                fmt::format("the enemies' own overlays make more than {} combinations in all; each "
                            "overlay doubles an enemy's, so remove some",
                            max_combinations));
        }
        return count <= max_combinations;
    }

    Enemy read_combination(OverlaySet set) const {
        const std::size_t errors = findings_->errors();
        Value file = only_members(*whole_, [](std::string_view key) {
            return std::ranges::count(keys_form().keys, key, &KeyForm::name) > 0;
        });
        set.for_each([&](OverlayId id) { patch_file(file, *written_[index_of(id)]); });
        set.for_each([&](OverlayId id) { put_behaviors_first(file, *written_[index_of(id)]); });
        check(file, keys_form(), *findings_);
        Enemy enemy = read_enemy_keys(plain_->id, file, *definitions_, *sources_, *findings_);
        enemy.overlays = plain_->overlays;
        enemy.overlay_store = plain_->overlay_store;
        enemy.trigger_names = plain_->trigger_names;
        arm(enemy, file, set);
        // Behaviors that go first are meant to overshadow the rest, so only a whole new list is advised on.
        if (std::has_single_bit(set.own) && findings_->errors() == errors) {
            const Value& only = *written_[static_cast<std::size_t>(std::countr_zero(set.own))];
            if (only.has("behaviors") && !only.has("first_behaviors")) {
                advise_on_behaviors(enemy, file.at("behaviors"), *findings_);
            }
            if (only.has("model")) {
                warn_of_rig(enemy, file, *sources_, *findings_);
            }
        }
        set.for_each([&](OverlayId id) { lay_over(enemy, plain_->overlays[index_of(id)]); });
        return enemy;
    }

    void read_combinations() {
        const std::size_t errors = findings_->errors();
        std::vector<Enemy> combinations;
        for (std::uint8_t own = 1; own >> written_.size() == 0; ++own) {
            combinations.push_back(read_combination({own}));
            if (findings_->errors() != errors) {
                return;
            }
        }
        plain_->combinations = std::make_shared<const std::vector<Enemy>>(std::move(combinations));
        for (const Value* overlay : written_) {
            for (const Value* occasion : listed(overlay->find("during"))) {
                check_named(occasion->find("behavior"), "behavior", &Enemy::behaviors);
                check_named(occasion->find("attack"), "attack", &Enemy::attacks);
            }
        }
    }

    /// An occasion may name a behavior or an attack that only some combination has.
    template <typename Item>
    void check_named(const Value* names, std::string_view what, std::vector<Item> Enemy::* items) const {
        std::set<std::string_view> known;
        for (std::uint8_t own = 0; names != nullptr && own >> written_.size() == 0; ++own) {
            for (const Item& item : combination(*plain_, own).*items) {
                known.insert(item.name);
            }
        }
        for (const Value* name : listed(names)) {
            if (!known.contains(name->text)) {
                findings_->no_such(*name, what, std::vector(known.begin(), known.end()));
            }
        }
    }

    const Value* whole_;
    Enemy* plain_;
    const Definitions* definitions_;
    const Sources* sources_;
    Findings* findings_;
    std::vector<const Value*> written_;
    std::vector<TriggerTable> tables_;
};

/// Whether a trigger of the enemy, in any combination, puts the overlay on.
bool is_applied(const Enemy& plain, OverlayId id) {
    const auto applies = [&](const Enemy& enemy) {
        return std::ranges::any_of(enemy.triggers,
                                   [&](const Trigger& t) { return std::ranges::count(t.apply, id) > 0; });
    };
    return applies(plain) || std::ranges::any_of(*plain.combinations, applies);
}

} // namespace

Form own_overlay_form() {
    Form form = own_overlay_notation.form();
    for (const KeyForm& key : keys_form().keys) {
        if (is_patchable(key.name)) {
            const bool merges = key.form.kind == FormKind::object || key.form.kind == FormKind::table;
            form.keys.push_back(
                {key.name, merges ? "Is laid over the enemy's, as by `extends`." : "Replaces the enemy's.",
                 merges ? Form{.kind = FormKind::patch, .parts = {key.form}} : key.form});
        }
    }
    return form;
}

void add_overlays_and_triggers(const Value& whole, bool sound, Enemy& enemy, const Definitions& definitions,
                               const Sources& sources, Findings& findings) {
    if (!whole.has("overlays") && !whole.has("triggers")) {
        return;
    }
    OwnOverlayReader(whole, enemy, definitions, sources, findings).read(sound);
    for (std::size_t k = 0; k < enemy.overlays.size(); ++k) {
        const Overlay& overlay = enemy.overlays[k];
        if (!overlay.from_start && overlay.during.empty() && !is_applied(enemy, static_cast<OverlayId>(k))) {
            findings.warn(
                whole.at("overlays").items[k],
                R"(nothing in this file puts it on; add a trigger with "apply", or "during" or "from_start")");
        }
    }
}

} // namespace skerry::enemy::defs
