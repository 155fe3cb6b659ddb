#include "shared/replica/decoder.hpp"

namespace skerry::replica {

Result<ServerMessage> Decoder::decode(ByteView bytes) {
    return decode_server_message(bytes);
}

// A plain page builds on no other.
std::vector<Bytes> Decoder::primer() const {
    return {};
}

} // namespace skerry::replica
