#include "client/link/capture/playback.hpp"
#include "shared/capture/writer.hpp"
#include "tests/link/virtual_game.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

namespace skerry::link::test {
namespace {

using skerry::test::contains;

constexpr Time sixtieth{1.0 / 60};

/// A virtual game whose client records a capture, and remembers each frame that it showed.
struct RecordedGame {
    explicit RecordedGame(LinkConditions conditions) : game(conditions, 70) {
        game.on_arrival = [this](Time now, const net::Message& message) {
            writer->message(std::chrono::floor<capture::Time>(now - 1us), message.bytes);
        };
    }

    void run(Time span) {
        game.run(span, {.move_x = 20}, [this] {
            shown.push_back(game.view);
            if (shown.size() % 50 == 0) {
                game.events.push_back(
                    {.type = world::EventType::hit, .amount = static_cast<int>(shown.size())});
            }
        });
    }

    Playback play() {
        REQUIRE(writer->finish());
        return std::move(*Playback::open(file));
    }

    /// What the live client showed at that time.
    const View& live_at(Time time) const { return shown.at(std::lround(time / sixtieth) - 1); }

    skerry::test::TempDir dir;
    std::filesystem::path file = dir / "client.skcap";
    Result<capture::Writer> writer =
        capture::Writer::create(file, capture::new_header(capture::Kind::client));
    VirtualGame game;
    std::vector<View> shown;
};

/// Enemies circle for that long from tick 500, with a hit on every tenth tick.
std::filesystem::path circling_capture(const skerry::test::TempDir& dir, Ticks span) {
    bool as_ticks = false;
    SUBCASE("stored as ticks") {
        as_ticks = true;
    }
    SUBCASE("stored as pages, as format 1 has them") {}
    capture::TickEncoder encoder;
    VirtualGame game(perfect_link, 40);
    Result<capture::Writer> writer =
        capture::Writer::create(dir / "server.skcap", capture::new_header(capture::Kind::server));
    for (const Bytes& piece : replica::catalogue_messages(game.catalogue)) {
        writer->message({}, piece);
    }
    replica::SnapshotSender sender(Seat{0});
    for (Ticks since; since <= span; since += one_tick, game.state.tick += one_tick) {
        for (replica::Enemy& enemy : game.state.enemies) {
            enemy.transform = replica::EnemyTransform::quantise(
                VirtualGame::enemy_at(game.state.tick.count + enemy.slot), 0, {});
        }
        const std::vector<world::Event> events(since.count % 10 == 5 ? 1 : 0,
                                               {.type = world::EventType::hit});
        if (as_ticks) {
            writer->tick(capture::time_of(since),
                         encoder.encode(game.state, game.state.docking, events, game.catalogue));
            continue;
        }
        for (const Bytes& page : sender.pages(game.state, events, 0)) {
            writer->message(capture::time_of(since), page);
        }
    }
    REQUIRE(writer->finish());
    return dir / "server.skcap";
}

/// The furthest that any enemy of one view is from its place in the other.
Length apart(const View& one, const View& other) {
    REQUIRE(std::ranges::equal(one.enemies, other.enemies, {}, &Enemy::net, &Enemy::net));
    Length furthest = 0;
    for (std::size_t i = 0; i < one.enemies.size(); ++i) {
        furthest = std::max(furthest, length(one.enemies[i].at - other.enemies[i].at));
    }
    return furthest;
}

Vec2 sent_for(int tick) {
    return replica::EnemyTransform::quantise(VirtualGame::enemy_at(tick), 0, {}).position();
}

TEST_CASE("a client capture replays each frame as it was seen, with its loss, jitter and outage") {
    RecordedGame recorded(bad_link);
    recorded.run(3s);
    recorded.game.conditions.loss = {1000};
    recorded.run(1s);
    recorded.game.conditions = bad_link;
    recorded.run(2s);

    Playback playback = recorded.play();
    int frames_stood_still = 0;
    std::size_t events = 0;
    while (playback.position() + sixtieth < playback.length()) {
        const double before = playback.view().tick;
        playback.advance(sixtieth);
        const View& live = recorded.live_at(playback.position());
        REQUIRE(std::abs(playback.view().tick - live.tick) < 0.01);
        REQUIRE(apart(playback.view(), live) <= 2);
        REQUIRE(playback.view().events == live.events);
        frames_stood_still += playback.view().tick == before ? 1 : 0;
        events += live.events.size();
    }
    CHECK(frames_stood_still > 45);
    CHECK(events >= 4);
}

TEST_CASE("in a client capture of a bad link, seeking gives the picture that playing at any speed does") {
    RecordedGame recorded(bad_link);
    recorded.run(17s);
    Playback sought = recorded.play();
    Playback played = std::move(*Playback::open(recorded.file));
    for (const Time stride : {0.31s, 4.9s, 0.004s, 5.2s, 1.7s, 3.33s}) {
        played.advance(stride);
        sought.seek(played.position());
        CHECK(std::abs(sought.view().tick - played.view().tick) < 0.01);
        CHECK(apart(sought.view(), played.view()) <= 2);
        CHECK(sought.view().events.empty());
    }
}

TEST_CASE(
    "in a server capture, seeking to a tick equals playing up to it, and shows just what was recorded") {
    const skerry::test::TempDir dir;
    const std::filesystem::path file = circling_capture(dir, one_second * 11);
    Playback played = std::move(*Playback::open(file));
    Playback sought = std::move(*Playback::open(file));
    std::size_t events = 0;
    for (Ticks since; since <= one_second * 11; since += one_tick, played.step_forward()) {
        REQUIRE(played.view().tick == 500 + since.count);
        REQUIRE(played.view().enemies.at(0).at == sent_for(500 + since.count));
        events += played.view().events.size();
        // The keyframes are at 150 and 300.
        if (since.count % 150 < 3 || since.count % 150 > 147 || since.count % 55 == 0) {
            sought.seek(capture::time_of(since));
            REQUIRE(sought.view().tick == played.view().tick);
            REQUIRE(apart(sought.view(), played.view()) == 0);
        }
    }
    CHECK(events == 33);
    CHECK(played.at_end());
    CHECK(played.fault().empty());
}

TEST_CASE("a seek shows what playing does around a reload, and among ticks that were skipped") {
    const skerry::test::TempDir dir;
    VirtualGame game(perfect_link, 40);
    Result<capture::Writer> writer =
        capture::Writer::create(dir / "a.skcap", capture::new_header(capture::Kind::server));
    capture::TickEncoder encoder;
    for (Ticks since; since.count <= 60; since += one_tick, game.state.tick += one_tick) {
        if (since.count == 0 || since.count == 20) {
            game.state.epoch = ++game.catalogue.epoch;
            for (const Bytes& piece : replica::catalogue_messages(game.catalogue)) {
                writer->message(capture::time_of(since), piece);
            }
        }
        game.state.enemies[0].net.health = static_cast<std::uint8_t>(255 - since.count);
        if (since.count <= 30 || since.count > 45) {
            writer->tick(capture::time_of(since),
                         encoder.encode(game.state, game.state.docking, {}, game.catalogue));
        }
    }
    REQUIRE(writer->finish());
    Playback played = std::move(*Playback::open(dir / "a.skcap"));
    Playback sought = std::move(*Playback::open(dir / "a.skcap"));
    for (; !played.at_end(); played.advance(sixtieth)) {
        sought.seek(played.position());
        const int since = played.view().whole_tick().count - 500;
        CAPTURE(since);
        REQUIRE(sought.view().tick == played.view().tick);
        REQUIRE(sought.view().catalogue->epoch == played.view().catalogue->epoch);
        REQUIRE(sought.view().enemies.at(0).net.health == 255 - (since > 45 ? since : std::min(since, 30)));
        REQUIRE(apart(sought.view(), played.view()) == 0);
    }
}

TEST_CASE("a step goes to the next whole tick either way, across a keyframe, and stops at each end") {
    RecordedGame recorded(bad_link);
    recorded.run(6s);
    const auto check_steps = [](Playback playback) {
        playback.seek(4.91s);
        const int from = playback.view().whole_tick().count;
        for (int tick = from + 1; tick <= from + 10; ++tick) {
            playback.step_forward();
            REQUIRE(playback.view().tick == tick);
        }
        for (int tick = from + 9; tick >= from; --tick) {
            playback.step_back();
            REQUIRE(playback.view().tick == tick);
        }
        playback.seek(-1s);
        const double first = playback.view().tick;
        playback.step_back();
        CHECK(playback.view().tick == first);
        playback.seek(1h);
        playback.step_forward();
        CHECK(playback.position() == playback.length());
    };
    check_steps(recorded.play());
    check_steps(std::move(*Playback::open(circling_capture(recorded.dir, one_second * 6))));
}

TEST_CASE("damage is reported, and play and seeking go on beyond it") {
    const skerry::test::TempDir dir;
    const std::filesystem::path file = circling_capture(dir, one_second * 16);
    std::string bytes = skerry::test::read_file(file);
    bytes[bytes.size() * 4 / 10] ^= 1;
    skerry::test::write_file(file, bytes);

    Playback playback = std::move(*Playback::open(file));
    CHECK(contains(playback.fault(), "damaged"));
    for (const Time time : {3s, 9s, 12s}) {
        playback.seek(time);
        CHECK_FALSE(playback.view().enemies.empty());
    }
    playback.seek({});
    playback.advance(14s);
    CHECK(playback.view().enemies.at(0).at == sent_for(500 + 14 * 30));
    CHECK(playback.view().status == Status::playing);
}

TEST_CASE("a capture that is cut off plays what it has and says so, or says that it has no picture") {
    const skerry::test::TempDir dir;
    const std::filesystem::path file = circling_capture(dir, one_second * 6);
    std::filesystem::resize_file(file, std::filesystem::file_size(file) * 2 / 3);
    Playback playback = std::move(*Playback::open(file));
    CHECK(contains(playback.fault(), "incomplete"));
    playback.advance(1h);
    CHECK(playback.view().tick > 560);

    REQUIRE(
        capture::Writer::create(file, capture::new_header(capture::Kind::client), {.force = true})->finish());
    CHECK(contains(Playback::open(file).error().message, "nothing to show"));
}

TEST_CASE("the stored captures of format version 1 play from end to end") {
    const auto played_out = [](const char* name) {
        Playback playback =
            std::move(*Playback::open(skerry::test::source_dir() / "tests/capture/version_1" / name));
        playback.advance(playback.length());
        CHECK(playback.fault().empty());
        CHECK(playback.view().net_stats.bad_messages == 0);
        return playback.view();
    };
    const View server = played_out("server.skcap");
    CHECK(server.tick == 180);
    CHECK(std::ranges::count(server.events, world::EventType::died, &world::Event::type) > 0);
    const View client = played_out("client.skcap");
    CHECK(client.resumes == 1);
    CHECK(client.me() != nullptr);
    CHECK(client.chat.at(0).text == "mind the crab");
}

TEST_CASE("a silence of years is crossed without running its frames") {
    RecordedGame recorded(perfect_link);
    recorded.run(1s);
    recorded.writer->reconnect(2s);
    recorded.writer->message(std::chrono::hours(12'000), encode(replica::Chat{.text = "at last"}));
    Playback playback = recorded.play();
    playback.seek(playback.length() / 2);
    CHECK(playback.view().status == Status::reconnecting);
    CHECK(playback.view().enemies.size() == 70);
    playback.advance(playback.length());
    CHECK(playback.view().chat.size() == 1);
}

} // namespace
} // namespace skerry::link::test
