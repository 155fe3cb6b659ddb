#include "client/link/session.hpp"
#include "server/host/session/game.hpp"
#include "tests/e2e/client_group.hpp"
#include "tests/e2e/timed_dodger.hpp"
#include "tests/harness/lossy_path.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

constexpr LinkConditions next_door{};
/// Each way takes from 6 to 9 ticks, so that the round trip is 500 ms give or take 100.
constexpr LinkConditions far_and_lossy{.loss = {100}, .duplicates = {20}, .delay = {{6}, {9}}};

/// The real game and real sessions in virtual time, with a pen and a link for each player.
class DodgingGame : private host::Outbox {
public:
    struct Friend {
        LossyPath down;
        LossyPath up;
        TimedDodger dodger;
        link::Session session;
        link::View view;
        /// For each frame: the tick shown, how far the server was ahead of it, and how many hits were shown.
        std::vector<std::tuple<double, Ticks, int>> frames;
    };

    explicit DodgingGame(int pen_count) {
        write_file(dir_ / "pens.json", pens(pen_count, unhurried_recovery));
        host::Settings settings;
        settings.scenario = dir_ / "pens.json";
        settings.max_players = pen_count;
        settings.no_capture = true;
        const auto loaded = host::load_content(settings, host::read_content_files(settings));
        REQUIRE(loaded);
        game_ = std::make_unique<host::Game>(*loaded, settings, nullptr, static_cast<Outbox&>(*this));
    }

    const Friend& join(double lead, LinkConditions conditions) {
        const std::size_t number = friends_.size() + 1;
        friends_.push_back({{conditions, 2 * number}, {conditions, 2 * number + 1}, {lead, in_time, late}});
        net::PublicKey identity{};
        identity.fill(static_cast<std::uint8_t>(number));
        REQUIRE_FALSE(game_->admit(net::PeerId{number}, identity, "Friend", {.takes_zstd = true}));
        return friends_.back();
    }

    void run(Ticks span) {
        for (const Ticks end = now_ + span; now_ < end; now_ += one_tick) {
            const core::Time time{std::chrono::duration_cast<Clock::duration>(link::Time{now_.seconds()})};
            for (std::uint64_t number = 0; Friend & who : friends_) {
                ++number;
                play_frame(who, link::Time{now_.seconds()});
                play_frame(who, link::Time{now_.seconds() + one_tick.seconds() / 2});
                for (const net::Message& message : who.up.take_due(now_)) {
                    game_->receive(net::PeerId{number}, message.bytes, time);
                }
            }
            game_->tick();
        }
    }

    DodgeTally in_time;
    DodgeTally late;

private:
    void play_frame(Friend& who, link::Time time) const {
        const bool playing = who.view.status == link::Status::playing && who.view.me() != nullptr;
        const world::Input controls = playing ? who.dodger.answer(who.view) : world::Input{};
        for (net::Message& message : who.session.update(time, controls, who.down.take_due(now_), who.view)) {
            who.up.post(now_, std::move(message));
        }
        if (playing) {
            who.frames.emplace_back(who.view.tick, who.view.net_stats.view_lag,
                                    events_on_me(who.view, world::EventType::hit));
        }
    }

    void send(net::PeerId peer, net::Channel channel, ByteView message) override {
        friends_[static_cast<std::size_t>(peer) - 1].down.post(now_,
                                                               {channel, {message.begin(), message.end()}});
    }
    void refuse(net::PeerId /*peer*/, const net::ConnectionEnd& refusal) override { FAIL(refusal.message()); }

    TempDir dir_;
    Ticks now_;
    std::deque<Friend> friends_;
    std::unique_ptr<host::Game> game_;
};

TEST_CASE(
    "up to 500 ms and 10% loss, 99% of dodges in time succeed, on the last frame too, and no late one") {
    LinkConditions conditions = far_and_lossy;
    Ticks span = one_second * 45;
    SUBCASE("far and lossy") {}
    SUBCASE("next door") {
        conditions = next_door;
        span = one_second * 10;
    }
    DodgingGame game(static_cast<int>(leads_in_time.size() + leads_too_late.size()));
    const auto join = [&](double lead) { game.join(lead, conditions); };
    std::ranges::for_each(leads_in_time, join);
    std::ranges::for_each(leads_too_late, join);
    game.run(span);

    MESSAGE("avoided ", game.in_time.avoided, " of ", game.in_time.attempts, " in time, ",
            game.in_time.on_last_frame, " of them on the last frame, and ", game.late.avoided, " of ",
            game.late.attempts, " late");
    CHECK(game.in_time.attempts >= span.seconds() * 3);
    CHECK(game.in_time.on_last_frame * 4 >= game.in_time.attempts);
    CHECK(game.in_time.avoided * 100 >= game.in_time.attempts * 99);
    CHECK(game.late.attempts >= span.seconds());
    CHECK(game.late.avoided == 0);
}

TEST_CASE("a friend's bad link changes no frame of a player whose own link is good") {
    const auto frames_beside = [](LinkConditions friends_link) {
        DodgingGame game(2);
        const DodgingGame::Friend& player = game.join(0, next_door);
        game.join(2, friends_link);
        game.run(one_second * 10);
        REQUIRE(game.late.attempts >= 4);
        return player.frames;
    };
    const bool same = frames_beside(far_and_lossy) == frames_beside(next_door);
    CHECK(same);
}

} // namespace
} // namespace skerry::test
