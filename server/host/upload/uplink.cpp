#include "server/host/upload/uplink.hpp"

#include "shared/core/ids.hpp"

#include <algorithm>
#include <utility>

namespace skerry::host {
namespace {

/// The transport answers probes whatever it is allowed, so this much of a player's ceiling is left for them.
constexpr std::int64_t kept_for_probes = 192;
/// This much is never planned for, so that ENet's acknowledgements and pings get by too.
constexpr std::int64_t kept_for_transport = kept_for_probes + 192;
/// A short message may go while the balance is this many shares in debt, so that it seldom waits for a long
/// one.
constexpr std::int64_t shares_of_credit = 8;

/// Each datagram has the headers of IPv4, UDP and ENet. What other routes add is counted once it is sent.
std::int64_t size_on_wire(ByteView message) {
    const auto sealed = static_cast<std::int64_t>(message.size() + net::seal_overhead);
    if (message.size() <= net::max_unsequenced_message) {
        return sealed + 20 + 8 + 12;
    }
    constexpr auto fragment = static_cast<std::int64_t>(net::max_unsequenced_message + net::seal_overhead);
    return sealed + (sealed + fragment - 1) / fragment * (20 + 8 + 28);
}

} // namespace

// Asking for half as much again lets a player's share grow quickly when a fight begins.
std::int64_t Uplink::Flow::wanted() const {
    if (!queue.empty() || balance < 0) {
        return ceiling.per_tick();
    }
    return std::max(planned, ceiling.last_second() / core::ticks_per_second) * 3 / 2 + 128;
}

// Until a client has the catalogue, it can use little but a page's events.
std::int64_t Uplink::Flow::least_for_pages() const {
    return share / (queue.holds(Topic::catalogue) ? 8 : 3);
}

std::int64_t Uplink::Flow::take_page_budget(bool gives_way) {
    // The first pages behind a catalogue have a whole share, so that a small world appears whole.
    if (std::exchange(sent_a_piece, false) && !queue.holds(Topic::catalogue)) {
        return share;
    }
    const std::int64_t least = least_for_pages();
    if (!gives_way && balance > least) {
        page_debt = 0;
        return balance;
    }
    // Pages have this much whatever the balance, so here their excess has to be repaid apart from it.
    const std::int64_t repaid = std::min(page_debt, least);
    page_debt -= repaid;
    return least - repaid;
}

void Uplink::in_turn(const auto& visit) {
    auto next = flows_.lower_bound(first_in_turn_);
    for (std::size_t left = flows_.size(); left > 0; --left, ++next) {
        next = next == flows_.end() ? flows_.begin() : next;
        visit(next->first, next->second);
    }
}

void Uplink::begin_tick() {
    for (auto& [peer, flow] : flows_) {
        settle(peer, flow);
    }
    deal_shares();
    total_.advance();
    for (auto& [peer, flow] : flows_) {
        flow.ceiling.advance();
        flow.planned = 0;
        flow.balance = std::min<std::int64_t>(flow.balance, 0) + flow.share;
        outbox_->allow(peer, std::max<std::int64_t>(flow.ceiling.room() - kept_for_probes, 0));
    }

    // Nobody passes a message that waits for room in the total, or a long one might never go.
    std::optional<net::PeerId> waiting;
    in_turn([&](net::PeerId peer, Flow& flow) {
        if (!waiting && !send_reliable(peer, flow)) {
            waiting = peer;
        }
    });

    std::int64_t room = total_.room();
    std::optional<net::PeerId> unserved;
    in_turn([&](net::PeerId peer, Flow& flow) {
        const std::int64_t budget = flow.take_page_budget(waiting || !flow.queue.empty());
        flow.page_budget =
            std::max<std::int64_t>(std::min({budget, flow.ceiling.room() - kept_for_transport, room}), 0);
        if (budget > room && !unserved) {
            unserved = peer;
        }
        room -= flow.page_budget;
    });
    first_in_turn_ = waiting.value_or(unserved.value_or(first_in_turn_));
}

// The ceilings take the transport's true count in place of the estimate. The balance is only ever charged
// more, for what was not planned: a transport that holds messages back will still send them.
void Uplink::settle(net::PeerId peer, Flow& flow) {
    const std::optional<std::uint64_t> count = outbox_->bytes_sent_to(peer);
    if (!count) {
        return;
    }
    const auto sent =
        static_cast<std::int64_t>(*count - std::min(std::exchange(flow.counted, *count), *count));
    flow.ceiling.add(sent - flow.planned);
    total_.add(sent - flow.planned);
    const std::int64_t unplanned = sent - flow.planned - flow.delayed;
    flow.balance -= std::max<std::int64_t>(unplanned, 0);
    flow.delayed = std::max<std::int64_t>(-unplanned, 0) * 15 / 16;
}

void Uplink::deal_shares() {
    std::array<std::int64_t, core::max_seats> storage{};
    SKERRY_ASSERT(flows_.size() <= storage.size());
    const std::span shares = std::span(storage).first(flows_.size());
    std::ranges::transform(flows_, shares.begin(), [](const auto& entry) { return entry.second.wanted(); });
    share_fairly(total_.per_tick(), Ceiling(limits_.per_player).per_tick(), shares);
    for (std::size_t i = 0; auto& [peer, flow] : flows_) {
        flow.share = shares[i++];
    }
}

bool Uplink::send_reliable(net::PeerId peer, Flow& flow) {
    for (; !flow.queue.empty(); flow.queue.pop()) {
        const auto& [topic, message] = flow.queue.front();
        const std::int64_t credit = topic == Topic::catalogue ? 0 : shares_of_credit * flow.share;
        const std::int64_t size = size_on_wire(*message);
        // A client plays as soon as it has the catalogue, so its board and pages must be able to follow.
        const std::size_t board = std::min<std::size_t>(flow.queue.waiting_bytes(Topic::board) * 3 / 2, 8192);
        const std::int64_t kept = topic == Topic::catalogue ? static_cast<std::int64_t>(board) + flow.share
                                                            : flow.least_for_pages();
        if (flow.balance + credit <= 0 || size + kept + kept_for_transport > flow.ceiling.room()) {
            return true;
        }
        if (size > total_.room()) {
            return false;
        }
        send(peer, flow, net::Channel::reliable, *message);
        flow.sent_a_piece = flow.sent_a_piece || topic == Topic::catalogue;
    }
    return true;
}

std::size_t Uplink::page_budget(net::PeerId peer) const {
    return static_cast<std::size_t>(flows_.at(peer).page_budget);
}

void Uplink::send_pages(net::PeerId peer, std::span<const Bytes> pages) {
    Flow& flow = flows_.at(peer);
    const std::int64_t before = flow.planned;
    for (const Bytes& page : pages) {
        if (size_on_wire(page) <= flow.ceiling.room() - kept_for_probes) {
            send(peer, flow, net::Channel::unsequenced, page);
        }
    }
    flow.page_debt += std::max<std::int64_t>(flow.planned - before - flow.page_budget, 0);
}

void Uplink::send(net::PeerId peer, Flow& flow, net::Channel channel, ByteView message) {
    const std::int64_t size = size_on_wire(message);
    flow.planned += size;
    flow.balance -= size;
    flow.ceiling.add(size);
    total_.add(size);
    outbox_->send(peer, channel, message);
}

} // namespace skerry::host
