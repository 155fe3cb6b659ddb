#pragma once

#include "shared/core/random.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "shared/replica/pacing/congestion_control.hpp"
#include "shared/replica/snapshot/receiver.hpp"
#include "shared/replica/snapshot/sender.hpp"

#include <map>

namespace skerry::replica::test {

struct LinkTerms {
    /// In bytes a tick. This is what a host allows pages out of 512 kbit/s.
    std::size_t ceiling = 2048;
    Ticks delay{2}; ///< One way. The way back is a tick shorter, so this is a round trip of 100 ms.
    Ticks jitter;   ///< Up to this much more, for each datagram.
    Ratio loss{0};  ///< Each way.
    bool takes_updates = true;
};

/// Joins one client to a history, tick by tick, through a link that carries all that its ceiling allows.
class BudgetedLink {
public:
    /// `pieces` are the catalogue's messages, which take their time on the link as a host sends them.
    BudgetedLink(std::shared_ptr<const world::Catalogue> catalogue, std::vector<Bytes> pieces, Seat seat,
                 LinkTerms first_terms, std::uint64_t seed)
        : terms(first_terms), sender(seat), receiver(std::move(catalogue)), pieces_(std::move(pieces)),
          random_{seed} {
        for (const Bytes& piece : pieces_) {
            congestion_.add_reliable(piece.size());
            catalogue_left_ += piece.size() * 16 / 15;
        }
    }

    /// Does the server's work for a tick, and gives the pages.
    std::vector<Bytes> serve(const SnapshotHistory& history, std::span<const world::Event> events = {}) {
        now_ = history.newest().tick;
        for (const Bytes& message : take_due(up_)) {
            const auto inputs = std::get<Inputs>(*decode_client_message(message));
            sender.acknowledge(inputs);
            congestion_.take(inputs.receipt.value_or(Receipt{}));
        }
        const std::size_t for_catalogue = std::min(catalogue_left_, terms.ceiling - terms.ceiling / 8);
        catalogue_left_ -= for_catalogue;
        catalogue_due_ = for_catalogue > 0 ? now_ + terms.delay : catalogue_due_;
        std::vector<Bytes> pages =
            sender.pages(history, events, 0, congestion_.begin_tick(terms.ceiling - for_catalogue));
        congestion_.end_tick(pages, sender.held_back());
        bytes_sent += for_catalogue;
        for (const Bytes& page : pages) {
            SKERRY_ASSERT(page.size() <= net::max_unsequenced_message);
            bytes_sent += page.size() + datagram_overhead;
            post(down_, page, terms.delay);
        }
        return pages;
    }

    /// Does the client's work for the same tick. Calls `see(bytes, page)` for each page that arrives.
    template <typename See>
    void watch(See see) {
        if (catalogue_left_ == 0 && now_ >= catalogue_due_) {
            for (const Bytes& piece : std::exchange(pieces_, {})) {
                SKERRY_ASSERT(decoder.decode(piece));
            }
        }
        for (const Bytes& bytes : take_due(down_)) {
            Page page = std::get<Page>(std::move(*decoder.decode(bytes)));
            see(bytes, page);
            SKERRY_ASSERT(receiver.receive(std::move(page)));
        }
        if (pieces_.empty()) {
            receiver.advance_to(now_);
            receiver.take_events();
        }
        if (decoder.receipt()) {
            post(up_,
                 encode(Inputs{.acknowledgements = decoder.take_acknowledgements(),
                               .receipt = decoder.receipt(),
                               .takes_updates = terms.takes_updates}),
                 terms.delay - one_tick);
        }
    }

    /// Gives the age of the client's picture, against the server's present state.
    Staleness staleness(const State& truth, Vec2 player) const {
        return Staleness::of(truth, player, [&](std::uint32_t slot) { return receiver.heard(slot); });
    }

    LinkTerms terms;
    SnapshotSender sender;
    Decoder decoder;
    SnapshotReceiver receiver;
    std::size_t bytes_sent = 0; ///< Of whole datagrams, with the catalogue.

private:
    using Wire = std::multimap<Ticks, Bytes>;

    void post(Wire& wire, const Bytes& message, Ticks delay) {
        if (!random_.chance(terms.loss)) {
            wire.emplace(now_ + delay + Ticks{random_.below(terms.jitter.count + 1)}, message);
        }
    }

    std::vector<Bytes> take_due(Wire& wire) const {
        std::vector<Bytes> due;
        while (!wire.empty() && wire.begin()->first <= now_) {
            due.push_back(std::move(wire.extract(wire.begin()).mapped()));
        }
        return due;
    }

    std::vector<Bytes> pieces_; ///< Until they have arrived.
    Random random_;
    CongestionControl congestion_;
    std::size_t catalogue_left_ = 0;
    Ticks catalogue_due_;
    Ticks now_;
    Wire down_;
    Wire up_;
};

} // namespace skerry::replica::test
