#include "shared/capture/summariser.hpp"

#include "shared/capture/codec.hpp"
#include "shared/capture/marker.hpp"

#include <algorithm>
#include <utility>

namespace skerry::capture {
namespace {

// Every keyframe repeats the summary, so it must stay small.
constexpr std::size_t most_players = 1024;
constexpr std::size_t most_marks = 4096;
constexpr Ticks most_ticks{1 << 30};

} // namespace

void Summariser::take(Time time, RecordKind kind, ByteView bytes) {
    summary_.length = std::max(summary_.length, time);
    if (kind == RecordKind::message) {
        if (const auto message = follower_.receive(bytes)) {
            note(*message);
        }
    } else if (kind == RecordKind::reconnect) {
        follower_ = {};
        counting_ = false;
    } else if (kind == RecordKind::summary) {
        if (const Result<Summary> so_far = decode_summary(bytes)) {
            summary_ = *so_far;
        }
    }
}

void Summariser::reach(Ticks tick) {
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

void Summariser::note(const replica::ServerMessage& message) {
    if (const auto* page = std::get_if<replica::Page>(&message)) {
        reach(page->tick);
        note_marks(*page);
    } else if (const auto* roster = std::get_if<replica::Roster>(&message)) {
        note_players(*roster);
    } else if (std::holds_alternative<replica::CataloguePiece>(message)) {
        ++catalogue_changes_;
    }
}

void Summariser::note_players(const replica::Roster& roster) {
    for (const replica::Member& member : roster.members) {
        const Participant player{member.seat, member.name};
        if (summary_.players.size() < most_players && std::ranges::count(summary_.players, player) == 0) {
            summary_.players.push_back(player);
        }
    }
}

void Summariser::note_marks(const replica::Page& page) {
    const replica::State* state = follower_.state();
    if (page.events.empty() || state == nullptr || state->epoch != page.epoch) {
        return;
    }
    const Marker marker(*follower_.catalogue(), *state);
    for (const replica::NumberedEvent& numbered : page.events) {
        std::optional<Mark> mark = marker.mark(numbered.event);
        // An event is sent on several ticks running.
        const auto is_same = [&](const Mark& known) {
            return known.tick == numbered.tick && known.kind == mark->kind && known.actor == mark->actor;
        };
        if (mark && summary_.marks.size() < most_marks && std::ranges::none_of(summary_.marks, is_same)) {
            mark->time = summary_.length;
            mark->tick = numbered.tick;
            summary_.marks.push_back(std::move(*mark));
        }
    }
}

} // namespace skerry::capture
