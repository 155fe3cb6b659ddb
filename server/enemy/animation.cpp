#include "server/enemy/enemies.hpp"

#include "server/enemy/battle.hpp"

#include <algorithm>
#include <cstdlib>

namespace skerry::enemy {
namespace {

using world::ClipId;
using world::Phase;

constexpr std::int32_t fidget_period = 6 * core::ticks_per_second;
/// A missing clip still counts its frames, for looks that move without one.
constexpr std::int32_t missing_clip_frames = 256;

ClipId either(ClipId wanted, ClipId otherwise) {
    return wanted != ClipId::none ? wanted : otherwise;
}

/// An enemy takes a few nanoseconds, so fewer than this are not worth another hand's while.
constexpr std::size_t animated_in_part = 1024;

/// Where the body went, or else where it tried to go.
Vec2 way_of(const motion::Outcome& move) {
    return move.moved == Vec2{} ? move.wanted : move.moved;
}

struct Pick {
    ClipId clip = ClipId::none;
    bool steady = true; ///< It follows from the phase, the behavior and whether the body moves.
};

class Animator {
public:
    Animator(const Battle& battle, const ai::Senses& senses, Index i)
        : senses_(senses), i_(i), kind_(*battle.enemies.kinds[i]), mind_(battle.enemies.minds[i]),
          facing_(battle.enemies.facings[i]), was_(battle.enemies.animations[i]) {}

    Animation next() const {
        Animation next = pick();
        next.phase = mind_.phase;
        next.behavior = mind_.behavior;
        next.moving = way() != Vec2{};
        return next;
    }

private:
    Animation pick() const {
        const defs::PhaseClips& clips = kind_.clips;
        switch (mind_.phase) {
        case Phase::telegraph:
        case Phase::active:
        case Phase::recovery: return attacking();
        case Phase::display: return once(clips.display);
        case Phase::hurt: return once(clips.hurt);
        case Phase::dead: return once(clips.dead);
        case Phase::disguised: return in_disguise();
        case Phase::asleep:
        case Phase::look_busy: return looped(resting_clip(kind_, mind_.phase));
        default: return walking();
        }
    }

    Animation walking() const {
        const Pick wanted = walking_clip();
        Animation next = kind_.clips.strides.empty() ? looped(wanted.clip) : striding(wanted.clip);
        // A stride's start must play out, even if it is the same clip as its loop.
        if (wanted.steady && next.clip == wanted.clip &&
            std::ranges::count(kind_.clips.strides, wanted.clip, &defs::Stride::start) == 0) {
            next.steady_length = frames(next.clip);
        }
        return next;
    }

    std::int32_t frames(ClipId clip) const {
        return clip == ClipId::none
                   ? missing_clip_frames
                   : std::max(senses_.models[kind_.model].clips[index_of(clip)].length.count, 1);
    }

    Animation looped(ClipId clip) const {
        const bool fidgets = kind_.clips.idle.size() > 1 || mind_.phase == Phase::disguised;
        const std::int32_t length = frames(clip);
        return {.clip = clip,
                .frame = clip == was_.clip && was_.frame + 1 < length ? was_.frame + 1 : 0,
                .loop = fidgets ? 0 : length};
    }
    Animation once(ClipId clip) const {
        return {.clip = clip, .frame = clip == was_.clip ? std::min(was_.frame + 1, frames(clip) - 1) : 0};
    }

    /// Plays a gait's start before its loop, and its end once the body stops. The clip of the last tick says
    /// how far that has got, so it needs no state of its own.
    Animation striding(ClipId wanted) const {
        const std::vector<defs::Stride>& strides = kind_.clips.strides;
        const auto was = [&](ClipId clip) { return clip != ClipId::none && clip == was_.clip; };
        const bool unfinished = was_.frame + 1 < frames(was_.clip);
        if (const auto own = std::ranges::find(strides, wanted, &defs::Stride::loop); own != strides.end()) {
            const bool starts = was(own->start) ? unfinished : own->start != ClipId::none && !was(own->loop);
            return starts ? once(own->start) : looped(wanted);
        }
        if (way() == Vec2{} && !was(wanted)) {
            for (const defs::Stride& stride : strides) {
                const bool ends = was(stride.end) ? unfinished : was(stride.start) || was(stride.loop);
                if (ends && stride.end != ClipId::none) {
                    return once(stride.end);
                }
            }
        }
        return looped(wanted);
    }

    /// The clip, played once over the time between two ticks.
    Animation stretched(ClipId clip, Ticks from, Ticks to) const {
        const std::int64_t gone = std::max(senses_.now - from, Ticks{}).count;
        return {.clip = clip,
                .frame =
                    std::min(static_cast<std::int32_t>(gone * frames(clip) / std::max((to - from).count, 1)),
                             frames(clip) - 1)};
    }

    /// The time, offset by the enemy's id so that neighbours do not fidget in step.
    std::uint64_t own_time() const {
        return senses_.now.count + core::scramble(index_of(senses_.bodies.id[i_])) % fidget_period;
    }
    std::uint64_t fidget_choice() const {
        return core::mix(index_of(senses_.bodies.id[i_]), own_time() / fidget_period);
    }

    Animation attacking() const {
        const combat::ActiveAttack& run = senses_.fighters[i_].run;
        const defs::Attack& attack = combat::attack_of(kind_, run.attack);
        Ticks from = run.opens - attack.telegraph;
        for (const defs::ClipSpan& span : attack.windup_clips) {
            if (mind_.phase == Phase::telegraph && !run.skips_windup && senses_.now < from + span.length) {
                return stretched(span.clip, from, from + span.length);
            }
            from += span.length;
        }
        from += attack.hold;
        if (!combat::traits_of(attack.effect.kind).timed_by_distance) {
            return stretched(attack.clip, from, run.ends);
        }
        if (mind_.phase == Phase::active) {
            return looped(either(attack.loop_clip, attack.clip));
        }
        return mind_.phase == Phase::telegraph ? stretched(attack.clip, from, run.opens)
                                               : stretched(attack.end_clip, run.closes, run.ends);
    }

    Animation in_disguise() const {
        if (senses_.now < mind_.phase_ends) {
            return once(kind_.clips.hide);
        }
        const ClipId sway = kind_.clips.sway;
        const bool sways = sway != ClipId::none && fidget_choice() % 2 == 0 &&
                           static_cast<std::int32_t>(own_time() % fidget_period) < frames(sway);
        return looped(sways ? sway : resting_clip(kind_, Phase::disguised));
    }

    Pick moving(const defs::Gait& gait, Vec2 way) const {
        const bool sided = gait.target_left != ClipId::none || gait.target_right != ClipId::none;
        if (sided) {
            const std::optional<Actor> target = senses_.find(mind_.target);
            if (target || gait.forward == ClipId::none) {
                const bool on_left = !target || cross(way, target->at - senses_.bodies.at[i_]) >= 0;
                return {either(on_left ? gait.target_left : gait.target_right, gait.forward), false};
            }
        }
        if (gait.back == ClipId::none && gait.left == ClipId::none && gait.right == ClipId::none) {
            return {gait.forward, !sided};
        }
        const Vec2 ahead = along(facing_, one_u);
        if (std::abs(dot(ahead, way)) >= std::abs(cross(ahead, way))) {
            return {either(dot(ahead, way) < 0 ? gait.back : gait.forward, gait.forward), false};
        }
        return {either(cross(ahead, way) > 0 ? gait.left : gait.right, gait.forward), false};
    }

    Vec2 way() const { return way_of(senses_.bodies.outcome[i_]); }

    Pick walking_clip() const {
        const defs::PhaseClips& clips = kind_.clips;
        const bool behaving =
            mind_.state() == world::State::chasing && mind_.behavior != defs::BehaviorId::none;
        const std::optional<defs::Gait>* const own =
            behaving ? &kind_.behaviors[index_of(mind_.behavior)].gait : nullptr;
        const bool has_own = own != nullptr && own->has_value();
        const defs::Gait& gait = has_own ? **own : clips.gait;
        if (way() != Vec2{}) {
            const bool runs = !has_own && mind_.phase == Phase::run && clips.run != ClipId::none;
            return runs ? Pick{clips.run} : moving(gait, way());
        }
        if (mind_.state() == world::State::idle) {
            const ClipId idle =
                clips.idle.empty() ? ClipId::none : clips.idle[fidget_choice() % clips.idle.size()];
            return {either(idle, gait.still), clips.idle.size() <= 1};
        }
        return {either(gait.still, resting_clip(kind_, Phase::guard))};
    }

    const ai::Senses& senses_;
    Index i_;
    const defs::Enemy& kind_;
    const ai::Mind& mind_;
    const Angle& facing_;
    const Animation& was_;
};

bool held_still(const ai::Senses& senses, const combat::Fighter& fighter) {
    return fighter.state == combat::FighterState::free &&
           combat::helpless(combat::ability(fighter.vitals, senses.rules.statuses, senses.now));
}

[[gnu::noinline, gnu::flatten]] void pick_animation(Battle& battle, const ai::Senses& senses, Index i) {
    Animation& animation = battle.enemies.animations[i];
    if (senses.engaged[i] == 0 || !held_still(senses, senses.fighters[i])) {
        animation = Animator(battle, senses, i).next();
    } else {
        animation.phase = battle.enemies.minds[i].phase;
        animation.steady_length = 0;
    }
}

void animate_part(Battle& battle, const ai::Senses& senses, Index begin, Index end) {
    // Minds are so far apart in memory that the processor needs telling what to fetch next.
    constexpr Index fetch_ahead = 24;
    const std::span animations(battle.enemies.animations);
    const std::span wakefulness(battle.enemies.wakefulness);
    const std::span minds(battle.enemies.minds);
    const std::span outcomes(senses.bodies.outcome);
    const std::span engaged = senses.engaged;
    for (Index i = begin; i < end; ++i) {
        Animation& animation = animations[i];
        std::int32_t length = animation.loop;
        if (wakefulness[i] != ai::Wakefulness::dormant || length == 0) {
            const Index later = std::min(i + fetch_ahead, end - 1);
            __builtin_prefetch(&minds[later].phase);
            __builtin_prefetch(&outcomes[later]);
            __builtin_prefetch(&animations[later]);
            const bool same = minds[i].phase == animation.phase && minds[i].behavior == animation.behavior &&
                              (way_of(outcomes[i]) != Vec2{}) == animation.moving && engaged[i] == 0;
            length = same ? animation.steady_length : 0;
        }
        if (length > 0) {
            animation.frame = animation.frame + 1 < length ? animation.frame + 1 : 0;
        } else {
            pick_animation(battle, senses, i);
        }
    }
}

} // namespace

ClipId resting_clip(const defs::Enemy& kind, Phase phase) {
    const defs::PhaseClips& clips = kind.clips;
    const ClipId usual = clips.idle.empty() ? clips.gait.still : clips.idle.front();
    switch (phase) {
    case Phase::disguised: return either(clips.disguised, usual);
    case Phase::asleep: return either(clips.asleep, usual);
    case Phase::look_busy: return either(clips.look_busy, usual);
    default: return usual;
    }
}

void animate(Battle& battle) {
    const ai::Senses senses = senses_of(battle);
    battle.crew->share_runs(battle.enemies.size(), animated_in_part,
                            [&](std::size_t begin, std::size_t end, std::size_t /*hand*/) {
                                animate_part(battle, senses, static_cast<Index>(begin),
                                             static_cast<Index>(end));
                            });
}

} // namespace skerry::enemy
