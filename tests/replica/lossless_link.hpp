#pragma once

#include "shared/replica/messages/decoder.hpp"
#include "tests/replica/decoding.hpp"

#include <deque>

namespace skerry::replica::test {

inline Decoder decoder_for(const world::Catalogue& catalogue = sample::catalogue()) {
    Decoder decoder;
    for (const Bytes& piece : catalogue_messages(catalogue)) {
        REQUIRE(error_of(decoder.decode(piece)) == "");
    }
    return decoder;
}

inline Page page_from(Decoder& decoder, ByteView bytes) {
    Result<ServerMessage> message = decoder.decode(bytes);
    REQUIRE(error_of(message) == "");
    return std::get<Page>(std::move(*message));
}

/// Joins a sender to a receiver with no loss. An acknowledgement takes `delay` ticks to come back.
struct LosslessLink {
    explicit LosslessLink(std::size_t its_delay) : delay(its_delay) { history.begin(sample::catalogue()); }

    /// Gives the tick's pages as they were sent, having checked what the client makes of them.
    std::vector<Bytes> send(const State& state, const std::vector<world::Event>& events = {}) {
        for (; returning.size() >= delay; returning.pop_front()) {
            sender.acknowledge(returning.front());
        }
        history.record(state);
        std::vector<Bytes> pages = sender.pages(history, events, 40);
        for (const Bytes& page : pages) {
            REQUIRE(error_of(receiver.receive(page_from(decoder, page))) == "");
        }
        receiver.advance_to(state.tick);
        REQUIRE(receiver.state() == state);
        REQUIRE(receiver.take_events() == events);
        returning.push_back(decoder.take_acknowledgements());
        return pages;
    }

    std::size_t delay;
    SnapshotHistory history;
    SnapshotSender sender{Seat{2}};
    Decoder decoder = decoder_for();
    SnapshotReceiver receiver = receiver_for();
    std::deque<std::vector<Acknowledgement>> returning;
};

} // namespace skerry::replica::test
