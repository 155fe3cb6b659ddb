#include "server/host/session/board_feed.hpp"

#include "shared/replica/board/changes.hpp"

#include <algorithm>

namespace skerry::host {
namespace {

bool may_change_board(const world::Event& event) {
    using enum world::EventType;
    return event.type == banked || event.type == rewarded || event.type == bought || event.type == docked;
}

} // namespace

bool BoardFeed::is_due(const sim::World& world, const sim::TickInput& input,
                       std::span<const world::Event> events) {
    since_scores_ += one_tick;
    scores_are_due_ = since_scores_ >= one_second;
    if (scores_are_due_) {
        since_scores_ = {};
    }
    const record::BoardStamp before = std::exchange(stamp_, record::board_stamp_of(world));
    return scores_are_due_ || stamp_ != before || !input.commands.empty() ||
           std::ranges::any_of(events, may_change_board);
}

std::vector<Bytes> BoardFeed::publish(world::Board board) {
    // However often players ask for things, a fight's scores go out only once a second.
    if (!scores_are_due_ && board.epoch == shown_.epoch) {
        for (world::SeatEntry& entry : board.seats) {
            if (const world::SeatEntry* before = shown_.entry(entry.seat);
                before != nullptr && before->score.banked == entry.score.banked) {
                entry.score = before->score;
            }
        }
    }
    std::vector<Bytes> messages = replica::board_messages(shown_, board);
    shown_ = std::move(board);
    return messages;
}

} // namespace skerry::host
