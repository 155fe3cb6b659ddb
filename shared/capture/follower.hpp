#pragma once

#include "shared/capture/capture.hpp"
#include "shared/replica/catalogue_codec.hpp"
#include "shared/replica/decoder.hpp"
#include "shared/replica/snapshot_receiver.hpp"

#include <deque>

namespace skerry::capture {

/// Keeps up with one connection's messages, with no clock and no delay, and can tell a newcomer all that it
/// knows. Each of the lists that it gives is of messages, to be taken in the order of the functions below.
class Follower {
public:
    /// Takes one message; the bytes may be anything. Gives it decoded, with any page whole and plain.
    Result<replica::ServerMessage> receive(ByteView bytes);

    /// Null until the first one is whole.
    const world::Catalogue* catalogue() const { return receiver_ ? receiver_->catalogue().get() : nullptr; }
    /// Null until a page has come for the newest catalogue.
    const replica::State* state() const { return has_state_ ? &receiver_->state() : nullptr; }
    /// Whether it has a state, and no catalogue is on its way.
    bool settled() const { return has_state_ && !assembling_; }

    const std::vector<Bytes>& catalogue_messages() const { return pieces_; }
    /// The welcome, the roster and the state. In a client capture, also what later pages may build on.
    std::vector<Bytes> state_messages(Kind kind) const;
    const std::deque<Bytes>& chat_messages() const { return chat_; }

private:
    Result<Done> take(const replica::CataloguePiece& piece, ByteView bytes);
    Result<Done> take(const replica::Page& page);

    replica::Decoder decoder_;
    replica::CatalogueAssembler assembler_;
    std::optional<replica::SnapshotReceiver> receiver_;
    std::vector<Bytes> pieces_;
    Bytes welcome_;
    Bytes roster_;
    std::deque<Bytes> chat_;
    bool assembling_ = false;
    bool has_state_ = false;
};

} // namespace skerry::capture
