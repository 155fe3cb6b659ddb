#include "server/content/read/gear.hpp"
#include "shared/world/slots.hpp"

#include <fmt/format.h>

namespace skerry::content {
namespace {

struct WeaponDraft {
    Weapon weapon;
    const Value* model = nullptr;
};

struct FormDraft {
    const Value* of = nullptr;
    std::optional<Ticks> cooldown;
};

struct PurchaseDraft {
    const Value* written = nullptr;
    Purchase purchase;
    bool sold = true;
    std::int32_t chapter = 1;
    const Value* building = nullptr;
    std::vector<const Value*> needs;
    std::optional<WeaponDraft> weapon;
    std::optional<FormDraft> form;
    std::vector<PowerDraft> powers;
};

void list_weapon_keys(Keys& keys, WeaponDraft& draft) {
    Weapon& weapon = draft.weapon;
    keys.optional("reach", weapon.reach, distance(0.1, 16), "From the player's edge.");
    keys.optional("half_angle", weapon.half_angle, degrees(1, 180), "Half the arc's width.");
    keys.optional("width", weapon.width, distance(0, 4),
                  "Above 0, the strike is a thrust along a line, and this is half its width.");
    keys.optional("damage", weapon.damage, whole(0, 10'000), "Before defence.");
    keys.optional("interval", weapon.interval, duration(8), "From one strike to the next.");
    keys.optional("shove", weapon.shove, shove_distance(),
                  "How far it throws an enemy that it has hurt. If it is negative, it pulls.");
    keys.optional("model", draft.model, reference, "Drawn in the player's hand. Absent: the cutlass.");
}

void list_dodge_keys(Keys& keys, Dodge& dodge) {
    keys.optional("speed", dodge.speed, speed(), "While dodging.");
    keys.optional("time", dodge.time, duration(8), "How long it lasts.");
    keys.optional("invulnerable", dodge.invulnerable, seconds(0, 8), "How long it protects, from its start.");
    keys.optional("cooldown", dodge.cooldown, seconds(0, 8), "From its start until it is ready again.");
    keys.optional("passes", dodge.passes, Flag{}, "Enemies do not block it.");
}

void list_form_keys(Keys& keys, FormDraft& draft) {
    keys.required("of", draft.of, reference, "The players' technique that it takes the place of.");
    keys.optional("cooldown", draft.cooldown, seconds(0, 600), "Absent: that technique's.");
}

void list_bonus_keys(Keys& keys, Bonus& bonus) {
    keys.optional("hp", bonus.hp, whole(0, 10'000), "Added to full health.");
    keys.optional("damage", bonus.damage, factor(0.1, 4),
                  "Multiplies the damage of strikes, casts and powers.");
    keys.optional("pick_up_range", bonus.pick_up_range, distance(0, 16), "Added to how near a drop must be.");
    keys.optional("revive_radius", bonus.revive_radius, distance(0, 16),
                  "Added to how near a friend must stand to revive this player.");
    keys.optional("revive_time", bonus.revive_time, factor(0.1, 4),
                  "Multiplies how long the friend must stand there.");
    keys.optional("harvest", bonus.harvest, whole(0, 255), "A swing at a node counts as this many more.");
}

void list_purchase_keys(Keys& keys, PurchaseDraft& draft) {
    Purchase& purchase = draft.purchase;
    draft.written = keys.object();
    keys.optional("name", purchase.name, Text{}, "What players see. Absent: its id.");
    keys.required("description", purchase.description, description_text,
                  "What it does, in a sentence for players.");
    keys.required("building", draft.building, reference, "Where it is sold.");
    keys.required("cost", purchase.cost, whole(0, 1'000'000), "Taken from the bank.");
    keys.optional("prosperity", purchase.prosperity, whole(0, 1000),
                  "What owning it adds to home's prosperity.");
    keys.optional("chapter", draft.chapter, whole(1, 64), "The first in which it is sold.");
    keys.optional("needs", draft.needs, list_of(reference, 8), "The purchases that must be owned first.");
    keys.optional("sold", draft.sold, Flag{}, "`false` leaves it out of the game.");
    keys.optional(
        "slot", purchase.slot, Text{},
        "A player equips one purchase in each slot. A weapon, a dodge and a form have theirs already. "
        "With none, it works for everyone.");
    keys.optional("weapon", draft.weapon, Object<WeaponDraft>{"Weapon", list_weapon_keys},
                  "Changes the strike. What it leaves out stays as in player.json.");
    keys.optional("dodge", purchase.dodge, Object<Dodge>{"Dodge", list_dodge_keys},
                  "Changes the dodge. What it leaves out stays as in player.json.");
    keys.optional("form", draft.form, Object<FormDraft>{"Form", list_form_keys},
                  "Makes it a technique's new form, whose cast sets off the powers that are on `cast`.");
    keys.group("bonus", "Changes to figures, which add up.",
               [&](Keys& bonus) { list_bonus_keys(bonus, purchase.bonus); });
    keys.optional("powers", draft.powers, list_of(Object<PowerDraft>{"Power", list_power_keys}, 4),
                  "What it makes happen, and when.");
}

constexpr Object<PurchaseDraft> purchase_notation{"Purchase", list_purchase_keys};

void settle_form(PurchaseDraft& draft, const Content& content, Findings& findings) {
    const std::vector<Power>& powers = draft.purchase.powers;
    if (draft.written->at("powers").kind != ValueKind::refused &&
        (powers.empty() || powers.front().on != Occasion::cast)) {
        findings.error(draft.written->at("form"), R"(a form's first power must have "on": "cast")");
    }
    const auto index = resolve(draft.form->of, "technique", content.techniques, &Technique::id, findings);
    if (index && *index >= content.player_techniques) {
        // A host may take a bundled technique from the players, and need not know what is sold for it.
        draft.sold = false;
    } else if (index) {
        draft.purchase.form = {*index, draft.form->cooldown.value_or(content.techniques[*index].cooldown)};
    }
}

void settle_slot(PurchaseDraft& draft, const Content& content, Findings& findings) {
    Purchase& purchase = draft.purchase;
    std::vector<std::string_view> implied;
    if (purchase.weapon) {
        implied.push_back(world::weapon_slot);
    }
    if (purchase.dodge) {
        implied.push_back(world::dodge_slot);
    }
    if (purchase.form) {
        implied.emplace_back(content.techniques[purchase.form->replaces].name);
    }
    if (implied.size() > 1) {
        findings.error(*draft.written, R"(a purchase may have only one of "weapon", "dodge" and "form")");
    } else if (!implied.empty() && !purchase.slot.empty() && purchase.slot != implied.front()) {
        findings.error(draft.written->at("slot"),
                       fmt::format("its slot is {}; leave this key out", in_quotes(implied.front())));
    } else if (!implied.empty()) {
        purchase.slot = implied.front();
    }
}

PurchaseDraft read_purchase(const Value& checked, const Content& content, Findings& findings) {
    PurchaseDraft draft = purchase_notation.read(checked);
    Purchase& purchase = draft.purchase;
    purchase.chapter = draft.chapter - 1;
    purchase.building = static_cast<std::uint16_t>(
        resolve(draft.building, "building", content.buildings, &Building::id, findings).value_or(0));
    for (const PowerDraft& power : draft.powers) {
        check_power(power, findings);
        purchase.powers.push_back(power.power);
    }
    if (draft.weapon) {
        purchase.weapon = draft.weapon->weapon;
        purchase.weapon->model = resolve_model(draft.weapon->model, content, findings);
    }
    if (draft.form) {
        settle_form(draft, content, findings);
    }
    settle_slot(draft, content, findings);
    const auto written = [&](std::string_view key) { return checked.has(key); };
    if (std::ranges::none_of(std::array{"weapon", "dodge", "form", "bonus", "powers"}, written)) {
        findings.warn(checked, R"(it does nothing but add prosperity: it has no "weapon", "dodge", "form", )"
                               R"("bonus" or "powers")");
    }
    return draft;
}

/// A need that is not sold is passed over, so that leaving one purchase out does not lock others. A purchase
/// is sold no sooner than its needs, or a chapter would ask for prosperity that cannot yet be had.
void settle_needs(const std::vector<PurchaseDraft>& sold, const std::vector<Document>& documents,
                  Content& content, Findings& findings) {
    for (std::size_t i = 0; i < sold.size(); ++i) {
        for (const Value* need : sold[i].needs) {
            resolve(need, "purchase", documents, &Document::id, findings);
            if (const std::optional<PurchaseId> id = content.find_purchase(need->text)) {
                content.purchases[i].needs.push_back(*id);
            }
        }
    }
    PurchaseSet attainable;
    for (std::optional<PurchaseSet> before; before != attainable;) {
        before = attainable;
        for (std::size_t i = 0; i < sold.size(); ++i) {
            Purchase& purchase = content.purchases[i];
            for (const PurchaseId need : purchase.needs) {
                purchase.chapter = std::max(purchase.chapter, content.purchases[need].chapter);
            }
            if (std::ranges::all_of(purchase.needs, [&](PurchaseId id) { return attainable.has(id); })) {
                attainable.add(static_cast<PurchaseId>(i));
            }
        }
    }
    for (std::size_t i = 0; i < sold.size(); ++i) {
        if (!attainable.has(static_cast<PurchaseId>(i))) {
            findings.error(sold[i].written->at("needs"),
                           "it can never be bought, because its needs go round in a circle");
        }
    }
}

void number_looks(const std::vector<PurchaseDraft>& sold, Content& content, Findings& findings) {
    constexpr std::size_t most_looks = index_of(world::TechniqueId::none);
    std::size_t next = content.techniques.size();
    for (std::size_t i = 0; i < sold.size(); ++i) {
        for (Power& power : content.purchases[i].powers) {
            if (next == most_looks) {
                findings.warn(
                    sold[i].written->at("powers"),
                    fmt::format("from here on, powers are not drawn: techniques and powers have {} looks "
                                "between them",
                                most_looks));
                return;
            }
            power.look = static_cast<world::TechniqueId>(next++);
        }
    }
}

} // namespace

FileKind purchase_file() {
    return {"purchase", "purchases/ID.json", file_form(purchase_notation.form())};
}

void add_purchases(const DataFiles& files, Content& content, Findings& findings) {
    const Form form = purchase_file().form;
    std::vector<Document> documents = documents_in("purchases/", files, findings, max_purchases);
    std::vector<PurchaseDraft> sold;
    for (Document& document : documents) {
        if (!document.value) {
            continue;
        }
        // A file that only withdraws a bundled purchase need not repeat its keys.
        if (const Value* flag = document.value->find("sold");
            flag != nullptr && flag->kind == ValueKind::flag && !Flag::read(*flag)) {
            continue;
        }
        check(*document.value, form, findings);
        PurchaseDraft draft = read_purchase(*document.value, content, findings);
        draft.purchase.id = document.id;
        draft.purchase.name = draft.purchase.name.empty() ? document.id : draft.purchase.name;
        if (draft.sold) {
            sold.push_back(std::move(draft));
        }
    }
    sort_stably(sold,
                [](const PurchaseDraft& draft) { return std::pair(draft.chapter, draft.purchase.cost); });
    for (const PurchaseDraft& draft : sold) {
        content.purchases.push_back(draft.purchase);
    }
    settle_needs(sold, documents, content, findings);
    number_looks(sold, content, findings);
}

} // namespace skerry::content
