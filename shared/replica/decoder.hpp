#pragma once

#include "shared/replica/messages.hpp"

namespace skerry::replica {

/// Decodes one connection's messages from the server, in the order of their arrival.
class Decoder {
public:
    /// The bytes may be anything. A page comes out plain, however it was sent.
    Result<ServerMessage> decode(ByteView bytes);

    /// Messages that let a new decoder carry on from here exactly as this one would. Each decodes to
    /// `Unknown`, so they show nothing.
    std::vector<Bytes> primer() const;
};

} // namespace skerry::replica
