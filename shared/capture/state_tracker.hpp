#pragma once

#include "shared/capture/ticks/tick_codec.hpp"
#include "shared/replica/board/changes.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "shared/replica/snapshot/receiver.hpp"

#include <deque>

namespace skerry::capture {

/// Tracks the state that one connection's messages add up to, with no clock and no delay. It can give that
/// state back as messages for a keyframe or a clip, which are played in the order of the functions below.
class StateTracker {
public:
    /// Takes one untrusted message, and gives it decoded, with any page unpacked.
    Result<replica::ServerMessage> receive(ByteView bytes);
    /// Takes a message as above, or else a tick, which it gives as a page.
    Result<replica::ServerMessage> receive(RecordKind kind, ByteView bytes);
    Result<replica::ServerMessage> receive(const Record& record) {
        return receive(record.kind, record.bytes);
    }

    /// Gives null until the first catalogue is complete.
    const world::Catalogue* catalogue() const { return receiver_ ? receiver_->catalogue().get() : nullptr; }
    /// Gives null until a page has come for the newest catalogue.
    const replica::State* state() const { return has_state_ ? &receiver_->state() : nullptr; }
    /// Gives nothing until a board has come for the newest catalogue.
    const std::optional<world::Board>& board() const { return boards_.board(); }
    /// Says whether there is a state and no new catalogue is half received.
    bool settled() const { return has_state_ && !assembling_; }
    bool is_assembling() const { return assembling_; }
    /// Says whether the latest whole catalogue came as a patch, and so may be far larger than its messages.
    bool was_patched() const { return was_patched_; }

    const std::vector<Bytes>& catalogue_messages() const { return pieces_; }
    /// Gives the welcome, the roster and the board.
    std::vector<Bytes> party_messages() const;
    /// Gives those, then the state, and for a client capture the baselines of later pages.
    std::vector<Bytes> state_messages(Kind kind) const;
    const std::deque<Bytes>& chat_messages() const { return chat_; }

private:
    Result<Done> take(const replica::CataloguePiece& piece, ByteView bytes);
    Result<Done> take(const replica::BoardPart& part, ByteView bytes);
    Result<Done> take(const replica::Page& page);

    replica::Decoder decoder_;
    TickDecoder ticks_;
    replica::CatalogueAssembler assembler_;
    std::optional<replica::SnapshotReceiver> receiver_;
    std::vector<Bytes> pieces_;
    std::size_t whole_pieces_ = 0; ///< So many are a whole catalogue. The rest are of one that is on its way.
    replica::BoardAssembler boards_;
    std::vector<Bytes> board_parts_; ///< Of a change that has not ended.
    Bytes welcome_;
    Bytes roster_;
    std::deque<Bytes> chat_;
    bool assembling_ = false;
    bool was_patched_ = false;
    bool has_state_ = false;
};

} // namespace skerry::capture
