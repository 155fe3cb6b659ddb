#include "shared/capture/summary.hpp"

#include "shared/capture/codec.hpp"

#include <algorithm>
#include <utility>

namespace skerry::capture {
namespace {

// Every keyframe repeats the summary, so it must stay small.
constexpr std::size_t most_players = 1024;
constexpr std::size_t most_marks = 4096;
constexpr Ticks most_ticks{1 << 30};

} // namespace

const std::vector<replica::EnemyNet>& MarkDetector::bosses() {
    if (!bosses_) {
        bosses_.emplace();
        for (const replica::Enemy& enemy : state_->enemies) {
            if (catalogue_->archetypes[index_of(enemy.net.archetype)].tier == world::Tier::boss) {
                bosses_->push_back(enemy.net);
            }
        }
    }
    return *bosses_;
}

std::optional<Mark> MarkDetector::mark(const world::Event& event) {
    if (event.type == world::EventType::wipe) {
        return Mark{.kind = MarkKind::wipe};
    }
    if (event.type == world::EventType::downed) {
        const auto player = std::ranges::find(state_->players, event.target, &replica::Player::actor_id);
        if (player != state_->players.end()) {
            return Mark{.kind = MarkKind::down, .actor = event.target, .seat = player->seat};
        }
    } else if (event.type == world::EventType::died) {
        const auto boss = std::ranges::find(bosses(), event.target, &replica::EnemyNet::actor_id);
        if (boss != bosses().end()) {
            return Mark{.kind = MarkKind::boss_kill,
                        .actor = event.target,
                        .boss = catalogue_->archetypes[index_of(boss->archetype)].name};
        }
    }
    return std::nullopt;
}

void SummaryBuilder::take(Time time, RecordKind kind, ByteView bytes) {
    summary_.length = std::max(summary_.length, time);
    if (kind == RecordKind::message || kind == RecordKind::tick) {
        if (const auto message = tracker_.receive(kind, bytes)) {
            note(*message);
        }
    } else if (kind == RecordKind::reconnect) {
        tracker_ = {};
        counting_ = false;
    } else if (kind == RecordKind::summary) {
        if (const Result<Summary> so_far = decode_summary(bytes)) {
            summary_ = *so_far;
            begun_ = counting_ = true;
        }
    }
}

void SummaryBuilder::take(Time time, const TickRecord& tick) {
    summary_.length = std::max(summary_.length, time);
    reach(tick.tick);
    for (const Mark& mark : tick.marks) {
        note_mark(mark);
    }
}

void SummaryBuilder::reach(Ticks tick) {
    if (!std::exchange(begun_, true)) {
        summary_.first_tick = tick;
    }
    if (!std::exchange(counting_, true)) {
        summary_.last_tick = tick;
    }
    if (tick > summary_.last_tick) {
        summary_.ticks += std::min(tick - summary_.last_tick, most_ticks - summary_.ticks);
        summary_.last_tick = tick;
    }
}

void SummaryBuilder::note(const replica::ServerMessage& message) {
    if (const auto* page = std::get_if<replica::Page>(&message)) {
        reach(page->tick);
        note_marks(*page);
    } else if (const auto* roster = std::get_if<replica::Roster>(&message)) {
        note_players(*roster);
    } else if (std::holds_alternative<replica::CataloguePiece>(message)) {
        ++catalogue_changes_;
    }
}

void SummaryBuilder::note_players(const replica::Roster& roster) {
    for (const replica::Member& member : roster.members) {
        const Participant player{member.seat, member.name};
        if (summary_.players.size() < most_players && std::ranges::count(summary_.players, player) == 0) {
            summary_.players.push_back(player);
        }
    }
}

void SummaryBuilder::note_marks(const replica::Page& page) {
    const replica::State* state = tracker_.state();
    if (page.events.empty() || state == nullptr || state->epoch != page.epoch) {
        return;
    }
    MarkDetector detector(*tracker_.catalogue(), *state);
    for (const replica::NumberedEvent& numbered : page.events) {
        if (std::optional<Mark> mark = detector.mark(numbered.event)) {
            mark->tick = numbered.tick;
            note_mark(std::move(*mark));
        }
    }
}

void SummaryBuilder::note_mark(Mark mark) {
    // Pages repeat an event on several ticks running.
    const auto is_same = [&](const Mark& known) {
        return known.tick == mark.tick && known.kind == mark.kind && known.actor == mark.actor;
    };
    if (summary_.marks.size() < most_marks && std::ranges::none_of(summary_.marks, is_same)) {
        mark.time = summary_.length;
        summary_.marks.push_back(std::move(mark));
    }
}

} // namespace skerry::capture
