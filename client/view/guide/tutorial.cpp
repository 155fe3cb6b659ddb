#include "client/view/guide/tutorial.hpp"

#include "client/view/guide/shop.hpp"

namespace skerry::view::guide {
namespace {

constexpr float walk_to_learn = 3;
/// A longer step between two views is no walk, but being put home.
constexpr float longest_step = 2;
constexpr float enemy_in_view = 8;
constexpr float node_at_hand = 3.5F;

Prompt lesson_of(Phrase phrase, std::optional<Point> target = {}) {
    return {std::move(phrase), Tone::lesson, target};
}

} // namespace

void Tutorial::update(const link::View& view, const Danger& danger) {
    const link::Player* me = view.me();
    if (me == nullptr || finished()) {
        return;
    }
    const Point place = in_u(me->motion.at);
    const float step = length(place - last_place_.value_or(place));
    walked_ += step < longest_step ? step : 0;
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
    learn_if(Lesson::bank, did(world::EventType::banked, &world::Event::target));
    learn_if(Lesson::choose, me->ready && view.board.offers.size() > 1);
}

std::optional<Prompt> Tutorial::prompt(const link::View& view, const Danger& danger, const Keys& keys) const {
    if (view.me() == nullptr || is_down(view) || finished()) {
        return std::nullopt;
    }
    if (!knows(Lesson::move)) {
        using enum Action;
        return lesson_of(keys.on_pad ? Phrase{"Walk with the", Word::key("Left stick")}
                                     : Phrase{"Walk with", keys(up), keys(left), keys(down), keys(right)},
                         nearest_node(view));
    }
    if (std::optional<Prompt> fight = fighting_prompt(view, danger, keys); fight || danger.fighting()) {
        return fight;
    }
    if (std::optional<Prompt> home = home_prompt(view, keys)) {
        return home;
    }
    return hauling_prompt(view, keys);
}

std::optional<Prompt> Tutorial::fighting_prompt(const link::View& view, const Danger& danger,
                                                const Keys& keys) const {
    if (!knows(Lesson::dodge) && danger.under_attack()) {
        return lesson_of({"Dodge with", keys(Action::dodge), "before the shape on the ground fills"});
    }
    const link::Enemy* enemy =
        knows(Lesson::strike) || is_home(view) ? nullptr : nearest_enemy(view, enemy_in_view, true);
    if (enemy != nullptr) {
        return lesson_of({"Aim with the", Word::key(keys.on_pad ? "Right stick" : "Mouse"), "and strike with",
                          keys(Action::strike)},
                         in_u(enemy->at));
    }
    if (!knows(Lesson::cast) && knows(Lesson::strike) && danger.fighting() &&
        view.catalogue->player_techniques > 0) {
        return lesson_of({"Cast a technique with", keys(Action::cast), "and change it with",
                          keys.on_pad ? keys(Action::next_technique) : keys(Action::technique_2)});
    }
    return std::nullopt;
}

std::optional<Prompt> Tutorial::hauling_prompt(const link::View& view, const Keys& keys) const {
    const link::Player& me = *view.me();
    const std::optional<Point> node = nearest_node(view);
    if (!knows(Lesson::bank) && me.haul > 0 && (knows(Lesson::harvest) || !node)) {
        return lesson_of({"Carry your haul home to bank it"}, nearest_home_tile(view));
    }
    if (!node || (knows(Lesson::harvest) && knows(Lesson::bank))) {
        return std::nullopt;
    }
    if (length(*node - in_u(me.motion.at)) < node_at_hand) {
        return lesson_of({"Aim at the crystal and hold", keys(Action::strike), "to harvest it"}, node);
    }
    return lesson_of({is_home(view) ? "Cross to the land, and follow the arrow to a crystal"
                                    : "Follow the arrow to a crystal"},
                     node);
}

std::optional<Prompt> Tutorial::home_prompt(const link::View& view, const Keys& keys) const {
    if (!is_home(view) || !knows(Lesson::bank)) {
        return std::nullopt;
    }
    const world::BuildingEntry* shop =
        knows(Lesson::buy) ? nullptr : first_building(view, has_something_to_buy);
    if (shop != nullptr) {
        return lesson_of(
            {"Spend the bank: walk up to the " + shop->name + " and press", keys(Action::interact)},
            in_u(shop->at));
    }
    if (!knows(Lesson::choose) && view.board.offers.size() > 1 && !view.board.clock_waits) {
        return lesson_of({"Go back for more, or press", keys(Action::ready), "to choose the next land"});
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
}

} // namespace skerry::view::guide
