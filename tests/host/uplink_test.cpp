#include "server/host/upload/uplink.hpp"
#include "shared/core/random.hpp"

#include <doctest/doctest.h>

#include <numeric>

namespace skerry::host {
namespace {

using Counts = std::vector<std::int64_t>;

std::int64_t busiest_second_of(const Counts& by_tick) {
    std::int64_t most = 0;
    for (auto first = by_tick.begin(); by_tick.end() - first >= core::ticks_per_second; ++first) {
        most = std::max(most, std::reduce(first, first + core::ticks_per_second));
    }
    return most;
}

/// Players whose pages take all of their budget, up to an appetite, on links that count what they carry.
class UplinkRig : private Outbox {
public:
    struct Player {
        std::size_t appetite = SIZE_MAX;
        Counts by_tick;
        std::size_t reliable_messages = 0;
        std::size_t pages = 0;

        std::int64_t total() const { return std::reduce(by_tick.begin(), by_tick.end()); }
    };

    UplinkRig(const UploadLimits& limits, std::size_t count) : players(count), uplink_(limits, *this) {
        for (std::size_t i = 0; i < count; ++i) {
            uplink_.add(net::PeerId{i});
        }
    }

    void queue(std::size_t player, Topic topic, std::size_t bytes, int copies = 1) {
        for (int i = 0; i < copies; ++i) {
            uplink_.queue_of(net::PeerId{player}).push(topic, shared(Bytes(bytes)));
        }
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            total_by_tick.push_back(0);
            std::ranges::for_each(players, [](Player& player) { player.by_tick.push_back(0); });
            uplink_.begin_tick();
            for (std::size_t i = 0; i < players.size(); ++i) {
                uplink_.send_pages(net::PeerId{i}, pages_within(std::min(uplink_.page_budget(net::PeerId{i}),
                                                                         players[i].appetite) +
                                                                excess_a_tick));
                carry(net::PeerId{i}, resent_a_tick);
            }
        }
    }

    std::vector<Player> players;
    Counts total_by_tick;
    std::size_t resent_a_tick = 0;
    std::size_t excess_a_tick = 0;

private:
    static constexpr std::size_t page_headers = 60;
    /// As with real pages, there is a least that is worth sending, whatever the budget.
    static constexpr std::size_t least_page = 200;

    static std::vector<Bytes> pages_within(std::size_t budget) {
        std::vector<Bytes> pages;
        for (std::size_t left = budget; left >= least_page || (left > 0 && pages.empty());) {
            const std::size_t size = std::clamp<std::size_t>(left, least_page, 1200);
            pages.emplace_back(size - page_headers);
            left -= std::min(left, size);
        }
        return pages;
    }

    void carry(net::PeerId peer, std::size_t bytes) {
        players[index_of(peer)].by_tick.back() += static_cast<std::int64_t>(bytes);
        total_by_tick.back() += static_cast<std::int64_t>(bytes);
    }
    void send(net::PeerId peer, net::Channel channel, ByteView message) override {
        Player& player = players[index_of(peer)];
        ++(channel == net::Channel::reliable ? player.reliable_messages : player.pages);
        carry(peer, message.size() + page_headers * (1 + message.size() / 1200));
    }
    void refuse(net::PeerId /*peer*/, const net::ConnectionEnd& /*refusal*/) override { FAIL("a refusal"); }
    std::optional<std::uint64_t> bytes_sent_to(net::PeerId peer) const override {
        return players[index_of(peer)].total();
    }

    Uplink uplink_;
};

TEST_CASE("no second passes a player's ceiling, whatever is queued, and nearly all of it is used") {
    UplinkRig rig({}, 1);
    Random random{1};
    for (int i = 0; i < 60; ++i) {
        rig.queue(0, random.coin() ? Topic::catalogue : Topic::board, random.below(16384) + 1,
                  random.below(4));
        rig.run(random.below(40));
    }
    CHECK(busiest_second_of(rig.players[0].by_tick) <= 64'000);
    CHECK(rig.players[0].total() > std::ssize(rig.total_by_tick) * 1850);
}

TEST_CASE("what the transport resends is made up for by sending less") {
    UplinkRig rig({}, 1);
    rig.resent_a_tick = 700;
    rig.run(150);
    CHECK(busiest_second_of(rig.players[0].by_tick) <= 64'000);
}

TEST_CASE("pages that ignore their budget still do not pass the ceiling") {
    UplinkRig rig({}, 1);
    rig.excess_a_tick = 70'000;
    rig.run(90);
    CHECK(busiest_second_of(rig.players[0].by_tick) <= 64'000);
}

TEST_CASE("a catalogue of 55 kB takes about a second, and pages go on meanwhile") {
    UplinkRig rig({}, 1);
    rig.queue(0, Topic::catalogue, 7900, 7);
    rig.run(32);
    CHECK(rig.players[0].reliable_messages == 7);
    CHECK(rig.players[0].pages >= 30);
}

TEST_CASE("with no limit, everything goes on the first tick") {
    UplinkRig rig({.per_player = {}}, 1);
    rig.players[0].appetite = 1000;
    rig.queue(0, Topic::catalogue, 8192, 2000);
    rig.run(1);
    CHECK(rig.players[0].reliable_messages == 2000);
}

TEST_CASE("a total is shared equally among those who want more, after those who want little") {
    UplinkRig rig({.total = 1000}, 4);
    rig.players[0].appetite = 300;
    rig.run(300);
    CHECK(busiest_second_of(rig.total_by_tick) <= 125'000);
    CHECK(rig.players[0].total() == 300 * 300);
    for (const UplinkRig::Player& player : std::span(rig.players).subspan(1)) {
        CHECK(player.total() > 300 * 1100);
        CHECK(player.total() < 300 * 1250);
    }
}

TEST_CASE("under the least limits, the longest message still reaches each of many busy players") {
    UplinkRig rig({least_upload_limit, least_upload_limit}, 8);
    rig.run(60);
    for (std::size_t i = 0; i < rig.players.size(); ++i) {
        rig.queue(i, Topic::board, net::max_reliable_message);
    }
    rig.run(400);
    for (const UplinkRig::Player& player : rig.players) {
        CHECK(player.reliable_messages == 1);
        CHECK(player.pages > 100);
    }
    // Only a page that is larger than its budget can pass the total.
    CHECK(busiest_second_of(rig.total_by_tick) <= 32'000 + 200 * 8);
}

TEST_CASE("only the newest roster waits, and chat stops piling up") {
    ReliableQueue queue;
    queue.push(Topic::roster, shared(Bytes{1}));
    queue.push(Topic::roster, shared(Bytes{2}));
    CHECK(*queue.front().message == Bytes{2});
    queue.pop();
    CHECK(queue.empty());
    CHECK(queue.push(Topic::chat, shared(Bytes(ReliableQueue::most_chatter))));
    CHECK_FALSE(queue.push(Topic::chat, shared(Bytes(1))));
    CHECK(queue.push(Topic::board, shared(Bytes(1))));
}

} // namespace
} // namespace skerry::host
