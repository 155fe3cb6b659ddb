#include "server/lab/timeline/timeline.hpp"

#include "server/enemy/ai/judge.hpp"
#include "server/lab/output.hpp"
#include "server/record/replicate.hpp"
#include "server/sim/world.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>

namespace skerry::lab {
namespace {

/// Going back to a behavior within this time is wavering, which is summed up and not told change by change.
constexpr Ticks wavering_time = one_second;
constexpr std::string_view no_behavior = "nothing";

bool is_free_to_choose(const sim::EnemyReport& enemy) {
    const world::State state = state_of(enemy.phase);
    return enemy.phase != world::Phase::display &&
           (state == world::State::chasing || (state == world::State::idle && enemy.target != ActorId::none));
}

/// The AI's pass comes first in a tick, and emits only these.
bool comes_of_thinking(const world::Event& event) {
    return event.type == world::EventType::aggro || event.type == world::EventType::telegraph ||
           event.type == world::EventType::leash_reset;
}

std::string without_figures(std::string text) {
    std::erase_if(text, [](char c) { return c == '.' || (c >= '0' && c <= '9'); });
    return text;
}

} // namespace

Timeline::Timeline(const sim::World& world, std::ostream& out)
    : world_(&world), out_(&out), epoch_(sim::epoch_of(world)) {
    cast_.enrol(sim::report(world));
    *out_ << fmt::format("{:>7} {:>6}  {:<18} {}\n", "seconds", "tick", "who", "what");
}

sim::PassListener Timeline::listener() {
    return [this](sim::Pass pass) {
        if (pass == sim::Pass::players) {
            hindrances_.note_presses(*world_);
        }
        if (pass != sim::Pass::survey) {
            return;
        }
        for (auto& [id, thread] : threads_) {
            thread.before = thread.may_choose ? record::inspect(*world_, id) : std::nullopt;
        }
    };
}

void Timeline::tell(std::span<const world::Event> events) {
    const sim::Report report = sim::report(*world_);
    cast_.enrol(report);
    const auto thought = std::ranges::find_if_not(events, comes_of_thinking);
    std::for_each(events.begin(), thought, [&](const world::Event& event) { tell_event(event, report); });
    for (const sim::EnemyReport& enemy : report.enemies) {
        tell_decision(enemy, false);
    }
    std::for_each(thought, events.end(), [&](const world::Event& event) { tell_event(event, report); });

    if (std::exchange(epoch_, report.epoch) != report.epoch) {
        finish();
        threads_.clear();
        misses_ = {};
    }
    for (const auto& sentences :
         {misses_.observe(*world_, events, cast_), hindrances_.observe(*world_, events)}) {
        for (const Sentence& sentence : sentences) {
            print(sentence.who, sentence.what);
        }
    }
    for (const sim::EnemyReport& enemy : report.enemies) {
        Thread& thread = threads_[enemy.id];
        thread.may_choose = is_free_to_choose(enemy);
        if (std::exchange(thread.kind, enemy.definition) != enemy.definition) {
            thread.behavior = enemy.behavior;
        }
        if (report.tick - thread.doing_since >= wavering_time || enemy.phase == world::Phase::dead) {
            tell_wavering(enemy.id, thread);
        }
    }
}

void Timeline::finish() {
    for (auto& [id, thread] : threads_) {
        tell_wavering(id, thread);
    }
}

void Timeline::tell_event(const world::Event& event, const sim::Report& report) {
    if (event.type == world::EventType::telegraph) {
        const auto attacker = std::ranges::find(report.enemies, event.source, &sim::EnemyReport::id);
        if (attacker != report.enemies.end()) {
            tell_decision(*attacker, true);
        }
    } else if (event.type == world::EventType::leash_reset || event.type == world::EventType::died) {
        Thread& thread = threads_[event.target];
        tell_wavering(event.target, thread);
        thread = {};
    }
    if (const std::optional<Sentence> sentence = sentence_for(event, cast_, *world_)) {
        print(sentence->who, sentence->what);
    }
}

void Timeline::tell_decision(const sim::EnemyReport& enemy, bool attacks) {
    Thread& thread = threads_[enemy.id];
    const bool none_holds = enemy.behavior == nullptr && is_free_to_choose(enemy) && thread.before &&
                            std::ranges::none_of(thread.before->behaviors, &replica::BehaviorVerdict::holds);
    if (attacks) {
        tell_wavering(enemy.id, thread);
        thread.left_at.clear();
    }
    const std::string doing(enemy.behavior != nullptr ? enemy.behavior->name : no_behavior);
    if ((enemy.behavior == nullptr && !none_holds) || doing == thread.doing ||
        enemy.phase == world::Phase::dead) {
        return;
    }
    const Ticks now = sim::tick_of(*world_);
    const auto left = thread.left_at.find(doing);
    if (left != thread.left_at.end() && now - left->second < wavering_time) {
        thread.wavering.insert({thread.doing, doing});
        ++thread.untold;
    } else {
        tell_wavering(enemy.id, thread);
        print(enemy.id, fmt::format("chooses {}{}", doing, reasons_for(enemy, thread)));
    }
    // Coming back to a behavior after an attack is the fight's rhythm, and not wavering.
    if (!attacks && !thread.doing.empty()) {
        thread.left_at[thread.doing] = now;
    }
    thread.doing = doing;
    thread.doing_since = now;
    thread.behavior = enemy.behavior;
}

/// The distance is to whatever the behavior is about, which need not be the opponent.
std::string Timeline::distance_words(const sim::EnemyReport& enemy, const replica::Inspection& seen) const {
    const auto words = [](Length distance, std::string_view name) {
        return fmt::format(", {:.1f} from {}", core::to_u(distance), name);
    };
    if (enemy.behavior == nullptr || !enemy::ai::needs_no_opponent(*enemy.behavior)) {
        return seen.target == ActorId::none ? "" : words(seen.target_distance, cast_.name_of(seen.target));
    }
    const enemy::Index i = world_->table.find(enemy.id);
    const enemy::ai::Senses senses = senses_of(*world_);
    const enemy::ai::Self self(senses, i, world_->enemies.minds[i], world_->enemies.facings[i]);
    const std::optional<enemy::Actor> subject = other_subject_of(self, *enemy.behavior, self.mind.subject);
    if (!subject) {
        return "";
    }
    const bool is_marker = enemy.behavior->target == enemy::defs::TargetKind::custom;
    return words(self.distance_to(subject->at),
                 is_marker ? "the marker " + enemy.behavior->marker : cast_.name_of(subject->id));
}

std::string Timeline::reasons_for(const sim::EnemyReport& enemy, Thread& thread) const {
    const std::vector<enemy::defs::Behavior>& behaviors = enemy.definition->behaviors;
    const bool same_kind = thread.kind == enemy.definition;
    // An enemy that took its target on this very tick had no reasons before it.
    const bool was_ready = same_kind && thread.before && thread.before->target == enemy.target;
    const replica::Inspection seen = was_ready ? *thread.before : *record::inspect(*world_, enemy.id);
    const std::string text = distance_words(enemy, seen);
    const auto chosen = static_cast<std::size_t>(enemy.behavior != nullptr ? enemy.behavior - behaviors.data()
                                                                           : std::ssize(behaviors));
    if (same_kind && enemy.behavior != nullptr && thread.behavior != nullptr &&
        index_of(thread.behavior->next) == chosen) {
        return fmt::format("{}: it is the next of {}", text, thread.behavior->name);
    }
    // It takes the first behavior that holds, so its reason is why each earlier one fails. Of those reasons,
    // only the news is told, or else the nearest.
    std::vector<std::string> news;
    std::string nearest;
    for (std::size_t i = 0; i < chosen; ++i) {
        const replica::BehaviorVerdict& verdict = seen.behaviors[i];
        if (verdict.holds && (!was_ready || behaviors[i].move != enemy::defs::Move::flee)) {
            continue;
        }
        const std::string why = verdict.holds ? "it is cornered" : verdict.why;
        nearest = fmt::format("; not {}: {}", verdict.name, why);
        const std::string gist = without_figures(why);
        if (std::exchange(thread.objections[verdict.name], gist) != gist) {
            news.push_back(nearest);
        }
    }
    if (nearest.empty()) {
        return text + (enemy.behavior != nullptr ? ": it is the first behavior that holds" : "");
    }
    return news.empty() ? text + nearest : fmt::format("{}{}", text, fmt::join(news, ""));
}

void Timeline::tell_wavering(ActorId enemy, Thread& thread) {
    if (thread.untold == 1) {
        print(enemy, fmt::format("went back to {} at {:.2f} s", thread.doing, thread.doing_since.seconds()));
    } else if (thread.untold > 1) {
        print(enemy, fmt::format("wavered {} between {}, and has kept to {} since {:.2f} s",
                                 counted(thread.untold, "time"), fmt::join(thread.wavering, " and "),
                                 thread.doing, thread.doing_since.seconds()));
    }
    thread.untold = 0;
    thread.wavering.clear();
}

void Timeline::print(ActorId who, std::string_view what) {
    const Ticks now = sim::tick_of(*world_);
    *out_ << fmt::format("{:7.2f} {:6}  {:<18} {}\n", now.seconds(), now.count,
                         who == ActorId::none ? "" : cast_.name_of(who), what);
}

} // namespace skerry::lab
