#include "server/scenario/expectation.hpp"

#include "server/content/read/library.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace skerry::scenario {
namespace {

using document::Form;
using document::FormKind;
using document::Keys;
using document::Value;
using document::ValueKind;
using enemy::defs::Bounds;

/// A number, or {"min", "max"} with either left out.
struct Limits {
    static void list_keys(Keys& keys, Bounds<double>& bounds) {
        keys.optional("min", bounds.min, document::plain_number(-document::no_limit, document::no_limit),
                      "At least this.");
        keys.optional("max", bounds.max, document::plain_number(-document::no_limit, document::no_limit),
                      "At most this.");
    }
    static Form form() {
        return document::either(document::plain_number(-document::no_limit, document::no_limit),
                                document::Object<Bounds<double>>{"Limits", list_keys})
            .form();
    }
    static Bounds<double> read(const Value& value) {
        return value.kind == ValueKind::number ? Bounds<double>{value.number, value.number}
                                               : document::Object<Bounds<double>>{"", list_keys}.read(value);
    }
};

Form test_form(const Fact& fact) {
    const Form one = fact.form();
    if (one.kind == FormKind::flag || one.kind == FormKind::number) {
        return one.kind == FormKind::flag ? one : Limits::form();
    }
    return {.kind = FormKind::either,
            .parts = {one, {.kind = FormKind::list, .min = 1, .max = 64, .parts = {one}}}};
}

Form condition_form() {
    Form form{.kind = FormKind::object, .label = "Condition"};
    for (const Fact& fact : facts()) {
        form.keys.push_back({fact.name, fact.meaning, test_form(fact)});
    }
    return form;
}

struct ExpectationDraft {
    Expectation expectation;
    const Value* enemy = nullptr;
    std::int32_t player = 0;
    std::optional<Ticks> to;
    const Value* only_while = nullptr;
    const Value* unless = nullptr;
    std::array<const Value*, count_of<Claim>> claims{};
};

void list_expectation_keys(Keys& keys, ExpectationDraft& draft) {
    constexpr document::Written<document::Described> condition{{condition_form}};
    Expectation& expectation = draft.expectation;
    const auto claim = [&](Claim which, const auto& notation, std::string_view meaning) {
        keys.optional(name_of(which), draft.claims[index_of(which)], notation, meaning);
    };
    keys.optional("says", expectation.says, document::Text{200},
                  "What it means, for the message when it fails.");
    keys.optional(
        "enemy", draft.enemy, document::either(document::whole(0, INT32_MAX), document::Text{}),
        "The index of the enemy that it is about, or an id for every enemy with that id. Absent: 0.");
    keys.optional("player", draft.player, document::whole(0, core::max_seats - 1),
                  "The player that it is about.");
    keys.optional("from", expectation.during.min, moment(), "Earlier ticks do not count.");
    keys.optional("to", draft.to, moment(), "Later ticks do not count.");
    keys.optional("while", draft.only_while, condition, "Only ticks on which this holds count.");
    keys.optional("unless", draft.unless, condition, "Ticks on which this holds do not count.");
    claim(Claim::always, condition, "Holds on every tick that counts.");
    claim(Claim::never, condition, "Holds on no tick that counts.");
    claim(Claim::eventually, condition, "Holds on some tick that counts.");
    claim(Claim::sequence, document::written(document::list_of(condition, 64, 1)),
          "Each holds on a later tick than the one before it.");
    claim(Claim::each, condition,
          "Measures the spells in which this holds: its unbroken runs of ticks, or its single events.");
    keys.optional("count", expectation.count, Limits{}, "How many spells there are. Absent: at least 1.");
    keys.optional("lasts", expectation.lasts, Limits{}, "Each spell's seconds.");
    keys.optional("every", expectation.every, Limits{},
                  "The seconds from each spell's start to the next one's.");
    keys.optional("travels", expectation.travels, Limits{},
                  "How far the enemy is at each spell's end from where it was before it.");
}

constexpr document::Object<ExpectationDraft> expectation_notation{"Expectation", list_expectation_keys};

/// Lists every name that a fact could have. Without this check, a misspelt name would make a `never` pass.
Words vocabulary(std::string_view fact, const content::Content& content) {
    Words names{"none"};
    const auto add = [&](const Words& more) { names.insert(names.end(), more.begin(), more.end()); };
    const auto add_those_of = [&](const enemy::defs::Enemy& enemy) {
        if (fact == "overlay") {
            add(document::names_in(enemy.overlays, &enemy::defs::Overlay::name));
        } else if (fact == "trigger") {
            add(document::names_in(enemy.triggers, &enemy::defs::Trigger::name));
        } else if (fact == "behavior") {
            add(document::names_in(enemy.behaviors, &enemy::defs::Behavior::name));
        } else if (fact == "attack") {
            add(document::names_in(enemy.attacks, &enemy::defs::Attack::name));
        } else if (enemy.model < content.models.size()) {
            add(document::names_in(content.models[enemy.model].clips, &world::Clip::name));
        }
    };
    for (const enemy::defs::Enemy& plain : content.enemies) {
        add_those_of(plain);
        if (plain.combinations) {
            std::ranges::for_each(*plain.combinations, add_those_of);
        }
    }
    for (const enemy::defs::Overlay& shared : content.overlays) {
        add(fact == "overlay" ? Words{shared.name} : Words{});
        add(fact == "trigger" ? document::names_in(shared.triggers, &enemy::defs::Trigger::name) : Words{});
        add(fact == "attack" ? document::names_in(shared.attacks, &enemy::defs::Attack::name) : Words{});
        add(fact == "behavior" ? document::names_in(shared.first_behaviors, &enemy::defs::Behavior::name)
                               : Words{});
    }
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

Test read_test(const Value& written, const content::Content& content, document::Findings& findings) {
    Test test{&*std::ranges::find(facts(), written.key, &Fact::name)};
    const FormKind kind = test.fact->form().kind;
    if (kind == FormKind::flag) {
        test.flag = document::Flag::read(written);
    } else if (kind == FormKind::number) {
        test.bounds = Limits::read(written);
        if (test.bounds.min && test.bounds.max && test.bounds.min > test.bounds.max) {
            findings.error(written, "min is above max, so this never holds; swap them");
        }
    } else {
        const Words known =
            kind == FormKind::text ? vocabulary(written.key, content) : test.fact->form().words;
        for (const Value* word : document::one_or_more(written)) {
            test.words.push_back(word->text);
            if (std::ranges::find(known, word->text) == known.end()) {
                findings.no_such(*word, written.key, known);
            }
        }
    }
    return test;
}

Condition read_condition(const Value* written, const content::Content& content,
                         document::Findings& findings) {
    Condition condition;
    if (written == nullptr) {
        return condition;
    }
    if (written->items.empty()) {
        findings.error(*written, R"(a condition needs at least one fact, such as "phase")");
    }
    for (const Value& member : written->items) {
        if (!member.refused()) {
            condition.push_back(read_test(member, content, findings));
        }
    }
    return condition;
}

void check_claim(const Value& checked, document::Findings& findings) {
    const auto claims = names_of(Claim{});
    if (std::ranges::count_if(claims, [&](std::string_view claim) { return checked.has(claim); }) != 1) {
        findings.error(
            checked, fmt::format("an expectation needs exactly one of \"{}\"", fmt::join(claims, "\", \"")));
    }
    for (const std::string_view measure : {"count", "lasts", "every", "travels"}) {
        if (checked.has(measure) && !checked.has(name_of(Claim::each))) {
            findings.error(checked.at(measure), R"(this measures spells, so it goes with "each")");
        }
    }
}

bool passes(const Test& test, const Reading& reading) {
    if (const auto* words = std::get_if<Words>(&reading)) {
        return std::ranges::find_first_of(*words, test.words) != words->end();
    }
    if (const auto* number = std::get_if<double>(&reading)) {
        return admits(test.bounds, *number);
    }
    return reading == Reading{test.flag};
}

} // namespace

bool Expectation::looks_at(std::initializer_list<Needs> needs) const {
    return std::ranges::any_of(conditions, [&](const Condition& condition) {
        return std::ranges::any_of(condition, [&](const Test& test) {
            return std::ranges::find(needs, test.fact->needs) != needs.end();
        });
    });
}

bool admits(const Bounds<double>& bounds, double number) {
    // Half of the last place that messages show, so that no failure reads "0.4 is not 0.4".
    constexpr double slack = 0.005;
    return number >= bounds.min.value_or(number) - slack && number <= bounds.max.value_or(number) + slack;
}

bool holds(const Condition& condition, const Moment& moment) {
    return std::ranges::all_of(condition,
                               [&](const Test& test) { return passes(test, test.fact->read(moment)); });
}

std::string in_words(const Bounds<double>& bounds) {
    if (bounds.min && bounds.max) {
        return bounds.min == bounds.max ? fmt::format("{}", *bounds.min)
                                        : fmt::format("from {} to {}", *bounds.min, *bounds.max);
    }
    if (bounds.min) {
        return fmt::format("at least {}", *bounds.min);
    }
    return bounds.max ? fmt::format("at most {}", *bounds.max) : "anything";
}

std::string in_words(const Reading& reading) {
    if (const auto* words = std::get_if<Words>(&reading)) {
        return fmt::format("{}", fmt::join(*words, " and "));
    }
    if (const auto* number = std::get_if<double>(&reading)) {
        return document::shown_number(*number);
    }
    return std::holds_alternative<bool>(reading) ? fmt::format("{}", std::get<bool>(reading))
                                                 : "not applicable";
}

std::string in_words(const Condition& condition) {
    std::vector<std::string> parts;
    for (const Test& test : condition) {
        std::string wanted = fmt::format("{}", fmt::join(test.words, " or "));
        if (wanted.empty()) {
            wanted = test.fact->form().kind == FormKind::flag ? fmt::format("{}", test.flag)
                                                              : in_words(test.bounds);
        }
        parts.push_back(fmt::format("{} {}", test.fact->name, wanted));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

std::string seen(const Condition& condition, const Moment& moment) {
    std::vector<std::string> parts;
    for (const Test& test : condition) {
        parts.push_back(fmt::format("{} {}", test.fact->name, in_words(test.fact->read(moment))));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

document::Quantity<Ticks> moment() {
    return document::seconds(0, 86'400);
}

Form expectation_form() {
    return expectation_notation.form();
}

Expectation read_expectation(const Value& checked, const content::Content& content,
                             document::Findings& findings) {
    const ExpectationDraft draft = expectation_notation.read(checked);
    check_claim(checked, findings);
    Expectation expectation = draft.expectation;
    expectation.source = checked.source();
    expectation.player = static_cast<Seat>(draft.player);
    expectation.during.max = draft.to.value_or(expectation.during.max);
    expectation.count.min = checked.has("count") ? expectation.count.min : 1;
    if (draft.enemy != nullptr && draft.enemy->kind == ValueKind::text) {
        resolve_enemy(draft.enemy, content, findings);
        expectation.enemy_id = draft.enemy->text;
    } else if (draft.enemy != nullptr) {
        expectation.enemy = static_cast<std::uint32_t>(draft.enemy->number);
    }
    expectation.only_while = read_condition(draft.only_while, content, findings);
    expectation.unless = read_condition(draft.unless, content, findings);
    for (std::size_t claim = 0; claim < draft.claims.size(); ++claim) {
        if (draft.claims[claim] != nullptr) {
            expectation.claim = static_cast<Claim>(claim);
            for (const Value* condition : document::one_or_more(*draft.claims[claim])) {
                expectation.conditions.push_back(read_condition(condition, content, findings));
            }
        }
    }
    return expectation;
}

} // namespace skerry::scenario
