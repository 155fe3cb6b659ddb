#include "shared/capture/state_tracker.hpp"

#include "shared/replica/snapshot/sender.hpp"

#include <iterator>

namespace skerry::capture {
namespace {

/// A keyframe keeps as many lines of chat as a view does.
constexpr std::size_t chat_lines_kept = 100;

void add_to(std::vector<Bytes>& messages, std::vector<Bytes> more) {
    std::ranges::move(more, std::back_inserter(messages));
}

} // namespace

Result<replica::ServerMessage> StateTracker::receive(ByteView bytes) {
    Result<replica::ServerMessage> message = decoder_.decode(bytes);
    if (!message) {
        return message;
    }
    Result<Done> taken = Done{};
    if (const auto* page = std::get_if<replica::Page>(&*message)) {
        taken = take(*page);
    } else if (const auto* piece = std::get_if<replica::CataloguePiece>(&*message)) {
        taken = take(*piece, bytes);
    } else if (const auto* part = std::get_if<replica::BoardPart>(&*message)) {
        taken = take(*part, bytes);
    } else if (std::holds_alternative<replica::Welcome>(*message)) {
        welcome_.assign(bytes.begin(), bytes.end());
    } else if (std::holds_alternative<replica::Roster>(*message)) {
        roster_.assign(bytes.begin(), bytes.end());
    } else if (std::holds_alternative<replica::Chat>(*message)) {
        chat_.emplace_back(bytes.begin(), bytes.end());
        if (chat_.size() > chat_lines_kept) {
            chat_.pop_front();
        }
    }
    if (!taken) {
        return taken.error();
    }
    return message;
}

Result<replica::ServerMessage> StateTracker::receive(RecordKind kind, ByteView bytes) {
    if (kind != RecordKind::tick) {
        return receive(bytes);
    }
    const Result<Done> decoded = ticks_.take(bytes);
    Result<replica::Page> page = decoded ? ticks_.page() : decoded.error();
    if (const Result<Done> taken = page ? take(*page) : page.error(); !taken) {
        return taken.error();
    }
    return replica::ServerMessage{std::move(*page)};
}

Result<Done> StateTracker::take(const replica::CataloguePiece& piece, ByteView bytes) {
    assembling_ = true;
    auto whole = assembler_.add(piece);
    if (!whole) {
        return whole.error();
    }
    if (piece.offset == 0) {
        whole_pieces_ = piece.is_patch ? whole_pieces_ : 0;
        pieces_.resize(whole_pieces_);
    }
    pieces_.emplace_back(bytes.begin(), bytes.end());
    if (*whole) {
        // A keyframe must stand alone, and give the very bytes that a later patch builds on.
        if (piece.is_patch) {
            pieces_ = replica::plain_pieces_of(assembler_.latest());
        }
        whole_pieces_ = pieces_.size();
        was_patched_ = piece.is_patch;
        receiver_.emplace(std::make_shared<const world::Catalogue>(std::move(**whole)));
        boards_ = {};
        board_parts_.clear();
        assembling_ = false;
        has_state_ = false;
    }
    return Done{};
}

Result<Done> StateTracker::take(const replica::BoardPart& part, ByteView bytes) {
    if (catalogue() == nullptr || catalogue()->epoch != part.epoch) {
        return Done{};
    }
    const Result<bool> whole = boards_.add(part, *catalogue());
    if (part.fresh || !boards_.is_midway()) {
        board_parts_.clear();
    }
    if (boards_.is_midway()) {
        board_parts_.emplace_back(bytes.begin(), bytes.end());
    }
    return whole ? Result<Done>(Done{}) : whole.error();
}

Result<Done> StateTracker::take(const replica::Page& page) {
    const Result<bool> kept = receiver_ ? receiver_->receive(page) : false;
    if (!kept) {
        return kept.error();
    }
    if (*kept) {
        receiver_->advance_to(page.tick);
        receiver_->take_events();
        has_state_ = has_state_ || page.docking;
    }
    return Done{};
}

std::vector<Bytes> StateTracker::party_messages() const {
    std::vector<Bytes> messages{welcome_, roster_};
    std::erase(messages, Bytes{});
    if (board()) {
        add_to(messages, replica::board_messages(*board()));
    }
    add_to(messages, board_parts_);
    return messages;
}

std::vector<Bytes> StateTracker::state_messages(Kind kind) const {
    std::vector<Bytes> messages = party_messages();
    if (has_state_) {
        add_to(messages, replica::SnapshotSender(Seat{}).pages(receiver_->state(), {}, 0));
    }
    if (kind == Kind::client) {
        add_to(messages, decoder_.primer());
    }
    return messages;
}

} // namespace skerry::capture
