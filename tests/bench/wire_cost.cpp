#include "tests/bench/wire_cost.hpp"

#include "server/record/replicate.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/messages/decoder.hpp"
#include "shared/replica/snapshot/receiver.hpp"
#include "shared/replica/snapshot/sender.hpp"
#include "tests/bench/cpu_clock.hpp"

#include <deque>
#include <stdexcept>

namespace skerry::bench {
namespace {

/// A round trip of 100 ms is three ticks, and an acknowledgement waits for the next input. So a tick can be
/// built on by the fourth after it.
constexpr std::size_t acknowledgement_delay = 4;
/// Enough for the baselines to settle.
constexpr Ticks settling_time{14};
constexpr Ticks longest_measured{128};
/// ENet's header, with the time of sending, and its command for an unsequenced packet.
constexpr std::size_t enet_bytes = 4 + 8;

double payload_bytes(const std::vector<Bytes>& pages) {
    std::size_t bytes = 0;
    for (const Bytes& page : pages) {
        bytes += enet_bytes + net::seal_overhead + page.size();
    }
    return static_cast<double>(bytes);
}

/// A server and its one client.
class Pair {
public:
    explicit Pair(const world::Catalogue& catalogue)
        : receiver_(std::make_shared<const world::Catalogue>(catalogue)) {
        history_.begin(catalogue);
        for (const Bytes& piece : replica::catalogue_messages(catalogue)) {
            *decoder_.decode(piece);
        }
    }

    /// Gives the cost for all the enemies together.
    WireCost tick(const sim::World& world, std::span<const world::Event> events) {
        const std::int64_t began = cpu_nanoseconds();
        const std::vector<Bytes> pages = encode(world, events);
        const std::int64_t encoded = cpu_nanoseconds();
        decode(pages);
        const std::int64_t decoded = cpu_nanoseconds();
        if (receiver_.state() != state_) {
            throw std::runtime_error("the client's state is not the server's");
        }
        return {payload_bytes(pages), payload_bytes(plain_sender_.pages(state_, events, applied_input())),
                static_cast<double>(encoded - began), static_cast<double>(decoded - encoded)};
    }

private:
    std::uint32_t applied_input() const { return static_cast<std::uint32_t>(state_.tick.count); }

    std::vector<Bytes> encode(const sim::World& world, std::span<const world::Event> events) {
        if (on_their_way_.size() == acknowledgement_delay) {
            sender_.acknowledge(on_their_way_.front());
            on_their_way_.pop_front();
        }
        record::replicate(world, state_);
        history_.record(state_);
        return sender_.pages(history_, events, applied_input());
    }

    void decode(const std::vector<Bytes>& pages) {
        for (const Bytes& page : pages) {
            *receiver_.receive(std::get<replica::Page>(std::move(*decoder_.decode(page))));
        }
        receiver_.advance_to(state_.tick);
        receiver_.take_events();
        on_their_way_.push_back(decoder_.take_acknowledgements());
    }

    replica::State state_;
    replica::SnapshotHistory history_;
    replica::SnapshotSender sender_{Seat{}};
    replica::SnapshotSender plain_sender_{Seat{}};
    replica::Decoder decoder_;
    replica::SnapshotReceiver receiver_;
    std::deque<std::vector<replica::Acknowledgement>> on_their_way_;
};

} // namespace

WireCost wire_cost(SceneKind kind, int enemies) {
    Scene scene(kind, enemies);
    Pair pair(record::catalogue_of(scene.world()));
    for (Ticks left = scene.lead_in(); left > Ticks{}; left -= one_tick) {
        const std::span<const world::Event> events = scene.step();
        if (left <= settling_time) {
            pair.tick(scene.world(), events);
        }
    }
    const std::int32_t ticks = std::min(scene.span(), longest_measured).count;
    const double share = 1.0 / ticks / enemies;
    WireCost mean;
    for (std::int32_t i = 0; i < ticks; ++i) {
        const WireCost cost = pair.tick(scene.world(), scene.step());
        mean.bytes += cost.bytes * share;
        mean.plain_bytes += cost.plain_bytes * share;
        mean.encode_ns += cost.encode_ns * share;
        mean.decode_ns += cost.decode_ns * share;
    }
    return mean;
}

} // namespace skerry::bench
