#include "client/view/guide/tutorial.hpp"

#include "client/view/guide/shop.hpp"

#include <fmt/core.h>

namespace skerry::view::guide {
namespace {

constexpr float walk_to_learn = 3;
/// A longer step between two views is no walk, but being put home.
constexpr float longest_step = 2;
constexpr float enemy_in_view = 8;
constexpr float node_at_hand = 3.5F;

constexpr float seconds_to_read = 7;
/// Whoever ignores the way to the richer crystals for this long has understood it.
constexpr float seconds_to_heed = 25;

Prompt lesson_of(Lesson lesson, Phrase phrase, std::optional<Point> target = {}) {
    return {std::move(phrase), Tone::lesson, target, lesson};
}

Prompt warnings_lesson() {
    return lesson_of(Lesson::warnings,
                     {"Strike first to stop an amber attack. A striped red one must be dodged"});
}

bool is_by_rich_node(const link::View& view) {
    return std::ranges::any_of(view.catalogue->props, [&](const world::PropEntry& prop) {
        return prop.kind == world::PropKind::node && prop.band != world::Band::shore &&
               length(in_u(prop.at - view.me()->motion.at)) < node_at_hand;
    });
}

/// Counts the way to a world's first purchase.
std::optional<Prompt> saving_prompt(const link::View& view) {
    const world::PurchaseEntry* wanted = view.board.owned.empty() ? cheapest_ware(view) : nullptr;
    if (wanted == nullptr) {
        return std::nullopt;
    }
    const std::int64_t lacking = wanted->cost - view.docking.bank - view.me()->haul;
    if (lacking <= 0) {
        return is_home(view)
                   ? std::nullopt
                   : std::optional(lesson_of(Lesson::buy,
                                             {"That is enough for " + wanted->name + ": head home to buy it"},
                                             nearest_home_tile(view)));
    }
    const std::optional<Point> rich = nearest_node(view, world::Band::mid);
    const std::optional<Point> node = rich ? rich : nearest_node(view);
    if (!node) {
        return std::nullopt;
    }
    return lesson_of(Lesson::buy,
                     {fmt::format("Gather {} more for your first purchase, {}", lacking, wanted->name)},
                     node);
}

} // namespace

void Tutorial::update(const link::View& view, const Danger& danger) {
    const link::Player* me = view.me();
    if (me == nullptr || finished()) {
        return;
    }
    const Point place = in_u(me->motion.at);
    const float step = length(place - last_place_.value_or(place));
    const bool rolling = me->motion.dodge_cooldown > Ticks{} || me->motion.dodge_left > Ticks{};
    walked_ += step < longest_step && !rolling ? step : 0;
    was_attacked_ = was_attacked_ || danger.under_attack();
    last_place_ = place;

    const auto did = [&](world::EventType type, ActorId world::Event::* role = &world::Event::source) {
        return std::ranges::any_of(view.events, [&](const world::Event& event) {
            return event.type == type && event.*role == me->actor_id;
        });
    };
    const auto learn_if = [this](Lesson lesson, bool done) {
        if (done) {
            learn(lesson);
        }
    };
    learn_if(Lesson::move, walked_ >= walk_to_learn);
    // A technique damages too, so the blow counts only while the player is swinging.
    learn_if(Lesson::strike, did(world::EventType::damaged) && me->motion.strike_cooldown > Ticks{});
    learn_if(Lesson::dodge, view.began.dodge && danger.under_attack());
    learn_if(Lesson::cast, did(world::EventType::cast) && danger.fighting());
    learn_if(Lesson::harvest, did(world::EventType::harvested));
    learn_if(Lesson::depth, did(world::EventType::harvested) && is_by_rich_node(view));
    learn_if(Lesson::bank, did(world::EventType::banked, &world::Event::target));
    learn_if(Lesson::choose, me->ready && view.board.offers.size() > 1);
}

std::optional<Prompt> Tutorial::prompt(const link::View& view, const Danger& danger, const Keys& keys) const {
    if (view.me() == nullptr || is_down(view) || finished()) {
        return std::nullopt;
    }
    if (!knows(Lesson::move)) {
        using enum Action;
        return lesson_of(Lesson::move,
                         keys.on_pad ? Phrase{"Walk with the", Word::key("Left stick")}
                                     : Phrase{"Walk with", keys(up), keys(left), keys(down), keys(right)},
                         nearest_node(view));
    }
    if (std::optional<Prompt> fight = fighting_prompt(view, danger, keys); fight || danger.fighting()) {
        return fight;
    }
    // There is more leisure to read this just after a fight than in one.
    if (!knows(Lesson::warnings) && was_attacked_) {
        return warnings_lesson();
    }
    if (!knows(Lesson::harvest) || !knows(Lesson::bank)) {
        return hauling_prompt(view, keys);
    }
    return growing_prompt(view, keys);
}

void Tutorial::show(Lesson lesson, float seconds) {
    const float shown = shown_[index_of(lesson)] += seconds;
    if ((lesson == Lesson::warnings && shown >= seconds_to_read) ||
        (lesson == Lesson::depth && shown >= seconds_to_heed)) {
        learn(lesson);
    }
}

std::optional<Prompt> Tutorial::fighting_prompt(const link::View& view, const Danger& danger,
                                                const Keys& keys) const {
    if (!knows(Lesson::dodge) && danger.under_attack()) {
        return lesson_of(Lesson::dodge,
                         {"Dodge with", keys(Action::dodge), "before the shape on the ground fills"});
    }
    const link::Enemy* enemy =
        knows(Lesson::strike) || is_home(view) ? nullptr : nearest_enemy(view, enemy_in_view, true);
    if (enemy != nullptr) {
        return lesson_of(Lesson::strike,
                         {"Aim with the", Word::key(keys.on_pad ? "Right stick" : "Mouse"), "and strike with",
                          keys(Action::strike)},
                         in_u(enemy->at));
    }
    if (!knows(Lesson::cast) && knows(Lesson::strike) && danger.fighting() &&
        view.catalogue->player_techniques > 0) {
        return lesson_of(Lesson::cast,
                         {"Cast a technique with", keys(Action::cast), "and change it with",
                          keys.on_pad ? keys(Action::next_technique) : keys(Action::technique_2)});
    }
    return std::nullopt;
}

std::optional<Prompt> Tutorial::hauling_prompt(const link::View& view, const Keys& keys) const {
    const link::Player& me = *view.me();
    const std::optional<Point> node = nearest_node(view);
    if (!knows(Lesson::bank) && me.haul > 0 && (knows(Lesson::harvest) || !node)) {
        return lesson_of(Lesson::bank, {"Carry your haul home to bank it"}, nearest_home_tile(view));
    }
    if (!node) {
        return std::nullopt;
    }
    if (length(*node - in_u(me.motion.at)) < node_at_hand) {
        return lesson_of(Lesson::harvest,
                         {"Aim at the crystal and hold", keys(Action::strike), "to harvest it"}, node);
    }
    return lesson_of(Lesson::harvest,
                     {is_home(view) ? "Cross to the land, and follow the arrow to a crystal"
                                    : "Follow the arrow to a crystal"},
                     node);
}

std::optional<Prompt> Tutorial::venturing_prompt(const link::View& view) const {
    if (const std::optional<Point> guard = knows(Lesson::strike) ? std::nullopt : nearest_guard(view)) {
        return lesson_of(Lesson::strike, {"Now for a fight: follow the arrow to an enemy"}, guard);
    }
    if (const std::optional<Point> rich =
            knows(Lesson::depth) ? std::nullopt : nearest_node(view, world::Band::mid)) {
        return lesson_of(Lesson::depth, {"The further from home, the richer the crystals: follow the arrow"},
                         rich);
    }
    return knows(Lesson::buy) ? std::nullopt : saving_prompt(view);
}

std::optional<Prompt> Tutorial::growing_prompt(const link::View& view, const Keys& keys) const {
    if (const std::optional<std::size_t> seller = best_buy(view);
        seller && is_home(view) && !knows(Lesson::buy)) {
        const world::BuildingEntry& building = view.catalogue->buildings[*seller];
        return lesson_of(
            Lesson::buy,
            {fmt::format("Buy {}: walk up to the {} and press", cheapest_ware(view)->name, building.name),
             keys(Action::interact)},
            in_u(building.at));
    }
    if (std::optional<Prompt> venture = view.board.cleared ? std::nullopt : venturing_prompt(view)) {
        return venture;
    }
    if (is_home(view) && !knows(Lesson::choose) && view.board.offers.size() > 1 && !view.board.clock_waits) {
        return lesson_of(Lesson::choose,
                         {"When you are done here, press", keys(Action::ready), "to choose the next land"});
    }
    return std::nullopt;
}

bool Tutorial::knows(Lesson lesson) const {
    return (settings_->seen_hint && lesson < Lesson::buy) ||
           settings_->lessons.contains(std::string(name_of(lesson)));
}

std::size_t Tutorial::lessons_known() const {
    std::size_t known = 0;
    for (std::size_t i = 0; i < count_of<Lesson>; ++i) {
        known += knows(static_cast<Lesson>(i)) ? 1 : 0;
    }
    return known;
}

void Tutorial::learn(Lesson lesson) {
    settings_->lessons.emplace(name_of(lesson));
}

void Tutorial::skip() {
    for (std::size_t i = 0; i < count_of<Lesson>; ++i) {
        learn(static_cast<Lesson>(i));
    }
}

void Tutorial::restart() {
    settings_->lessons.clear();
    settings_->seen_hint = false;
    walked_ = 0;
    shown_ = {};
}

} // namespace skerry::view::guide
