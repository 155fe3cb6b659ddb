#include "client/link/capture/playback.hpp"
#include "shared/capture/cut.hpp"
#include "shared/capture/writer.hpp"
#include "tests/link/virtual_game.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

namespace skerry::link::test {
namespace {

void send_all(VirtualGame& game, const std::vector<Bytes>& messages) {
    for (const Bytes& message : messages) {
        game.send(message);
    }
}

TEST_CASE("the view's board is always of its catalogue, even while a new one waits to be shown") {
    VirtualGame game(perfect_link);
    game.run(1s);
    const world::Board first{.epoch = game.catalogue.epoch, .goal = "First"};
    send_all(game, replica::board_messages(first));
    game.run(100ms);
    CHECK(game.view.board == first);

    game.state.epoch = ++game.catalogue.epoch;
    game.catalogue.buildings = {{.id = "shed"}};
    game.catalogue.purchases = {{.id = "oar"}};
    game.send_catalogue();
    world::Board second;
    SUBCASE("its board follows it") {
        second = {.epoch = game.catalogue.epoch, .owned = {0}};
        send_all(game, replica::board_messages(first, second));
    }
    SUBCASE("it has no board") {}
    game.run(1s, {},
             [&] { CHECK(game.view.board == (game.view.catalogue->epoch == first.epoch ? first : second)); });
    CHECK(game.view.catalogue->epoch == game.catalogue.epoch);
}

TEST_CASE(
    "a replay shows the board of each moment however it is reached, and an anonymous clip hides its names") {
    const skerry::test::TempDir dir;
    Result<capture::Writer> writer =
        capture::Writer::create(dir / "game.skcap", capture::new_header(capture::Kind::client));
    VirtualGame game(perfect_link);
    game.on_arrival = [&](Time now, const net::Message& message) {
        writer->message(std::chrono::floor<capture::Time>(now), message.bytes);
    };
    game.run(500ms);
    world::Board board{.epoch = game.catalogue.epoch,
                       .world_name = "Solveig's isle",
                       .seats = {{.seat = Seat{0}}},
                       .summary = world::Summary{.rows = {{"Ingrid", {104}}}}};
    send_all(game, replica::board_messages(board));
    for (int second = 0; second < 18; ++second) {
        game.run(1s);
        const world::Board before = board;
        ++board.seats[0].score.kills;
        send_all(game, replica::board_messages(before, board));
    }
    REQUIRE(writer->finish());

    Playback playback = std::move(*Playback::open(dir / "game.skcap"));
    for (const int second : {17, 3, 12}) {
        playback.seek(Time(second + 1));
        board.seats[0].score.kills = second;
        CHECK(playback.view().board == board);
    }

    Result<capture::Reader> reader = capture::Reader::open(dir / "game.skcap");
    REQUIRE(capture::cut(*reader, {13s, 15s, true}, dir / "clip.skcap"));
    board.world_name.clear();
    board.summary->rows[0].name = "Player 1";
    CHECK(Playback::open(dir / "clip.skcap")->view().board == board);
}

} // namespace
} // namespace skerry::link::test
