#pragma once

#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/snapshot/receiver.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/replica/samples.hpp"

#include <doctest/doctest.h>

namespace skerry::replica::test {

/// Gives the error's message, or "" for a success.
template <typename T>
std::string error_of(const Result<T>& result) {
    return result ? "" : result.error().message;
}

template <typename Message>
Message from_server(ByteView bytes) {
    const Result<ServerMessage> message = decode_server_message(bytes);
    REQUIRE(error_of(message) == "");
    return std::get<Message>(*message);
}

template <typename Message>
Message from_client(ByteView bytes) {
    const Result<ClientMessage> message = decode_client_message(bytes);
    REQUIRE(error_of(message) == "");
    return std::get<Message>(*message);
}

inline SnapshotReceiver receiver_for(world::Catalogue catalogue = sample::catalogue()) {
    return SnapshotReceiver(std::make_shared<const world::Catalogue>(std::move(catalogue)));
}

/// Encodes a state that fits on a single page.
inline Bytes page_of(const State& state, const std::vector<world::Event>& events = {}) {
    const std::vector<Bytes> pages = SnapshotSender(Seat{2}).pages(state, events, 40);
    REQUIRE(pages.size() == 1);
    return pages.front();
}

} // namespace skerry::replica::test
