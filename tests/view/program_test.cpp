#include "shared/core/program.hpp"
#include "tests/view/programs.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>
#include <stb_image.h>

#include <csignal>

namespace skerry::test {
namespace {

Finished run_window(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program("skerry"));
    return run(arguments, headless());
}

view::Image read_png(const std::filesystem::path& file) {
    view::Image image;
    const std::unique_ptr<stbi_uc, void (*)(void*)> bytes(
        stbi_load(file.c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free);
    REQUIRE(bytes != nullptr);
    const auto* pixels = reinterpret_cast<const view::Colour*>(bytes.get());
    image.pixels.assign(pixels, pixels + std::ptrdiff_t{image.width} * image.height);
    return image;
}

TEST_CASE("the window has --help and --version, and bad usage exits 2") {
    const Finished help = run_window({"--help"});
    CHECK(help.status == 0);
    CHECK(contains(help.out, "--screenshot"));
    CHECK(contains(run_window({"--version"}).out, core::release_version()));
    CHECK(run_window({"--nonesuch"}).status == 2);
    CHECK(run_window({"--after", "1"}).status == 2);
}

TEST_CASE("--screenshot saves a frame of the live game and exits, and --keylog writes the keys") {
    const TempDir dir;
    const Server server({"--scenario", quiet_arena(dir)});
    const Finished finished = run_window({server.invite(), "--profile", dir / "profile", "--keylog",
                                          dir / "keys", "--screenshot", dir / "shot.png", "--after", "1"});
    REQUIRE_MESSAGE(finished.status == 0, finished.err);
    const view::Image image = read_png(dir / "shot.png");
    CHECK(image.width == 1280);
    CHECK(pixels_of(image, view::paint::enemy_dot) > 4);
    CHECK(pixels_of(image, view::colour_of(Seat{0})) > 100);
    CHECK(contains(read_file(dir / "keys"), "SKERRY_KEYS_1"));
}

TEST_CASE("what the window records, it replays with no data directory and no home") {
    const TempDir dir;
    const Server server({"--scenario", quiet_arena(dir)});
    REQUIRE(run_window({server.invite(), "--record", dir / "own.skcap", "--screenshot", dir / "live.png",
                        "--after", "1"})
                .status == 0);

    // The data is found beside the program, and this copy has none.
    std::filesystem::copy(program("skerry"), dir / "skerry");
    std::vector<std::string> bare = headless();
    bare.insert(bare.end(), {"HOME", "XDG_CONFIG_HOME"});
    CHECK(run({dir / "skerry", dir / "own.skcap", "--screenshot", dir / "shot.png"}, bare).status == 0);
    const Finished replayed = run({dir / "skerry", "replay", dir / "own.skcap", "--at", "60", "--screenshot",
                                   dir / "shot.png", "--force"},
                                  bare);
    REQUIRE_MESSAGE(replayed.status == 0, replayed.err);
    CHECK(replayed.err.starts_with("--at is past the end"));
    // So it shows the last moment. The middle of the window has the character in it, and no panel.
    const auto middle_of = [](view::Image image) {
        image.pixels = {image.pixels.begin() + std::ptrdiff_t{330} * image.width,
                        image.pixels.begin() + std::ptrdiff_t{390} * image.width};
        return pixels_of(image, view::colour_of(Seat{0}));
    };
    const int live = middle_of(read_png(dir / "live.png"));
    CHECK(live > 50);
    CHECK(middle_of(read_png(dir / "shot.png")) == doctest::Approx(live).epsilon(0.25));
}

TEST_CASE("skerry replay --at shows that moment, the same each time, and a bad file exits 2") {
    const TempDir dir;
    const std::filesystem::path file = lost_fight(dir);
    const auto shot_at = [&](const std::string& seconds) {
        REQUIRE(run_window({"replay", file, "--at", seconds, "--screenshot", dir / "shot.png", "--width",
                            "640", "--height", "400", "--force"})
                    .status == 0);
        return read_png(dir / "shot.png");
    };
    const view::Image early = shot_at("1");
    CHECK(pixels_that_differ(early, shot_at("1")) == 0);
    CHECK(pixels_that_differ(early, shot_at("8")) > 1000);

    const Finished refused = run_window({"replay", dir / "fight.json"});
    CHECK(refused.status == 2);
    CHECK(contains(refused.err, "fight.json"));
}

TEST_CASE("each way of failing has its own message and exit status") {
    const TempDir dir;
    Server server;
    const auto fails = [&](const std::string& invite, int status, std::string_view message) {
        const Finished finished = run_window({invite, "--screenshot", dir / "error.png", "--force"});
        CHECK(finished.status == status);
        CHECK_MESSAGE(contains(finished.err, message), finished.err);
    };
    net::Invite wrong = *net::parse_invite(server.invite());
    wrong.secret = net::Secret::random();
    fails(wrong.text(), 3, net::ConnectionEnd{net::EndReason::wrong_invite}.message());
    fails(server.invite().substr(0, server.invite().size() - 3), 2, "damaged");
    CHECK(pixels_of(read_png(dir / "error.png"), view::paint::harm) > 50);
    // Stopped and not ended, so that the port stays this test's own.
    server.process().signal(SIGSTOP);
    fails(server.invite(), 4, "UDP");

    CHECK(run_window({"--screenshot", dir / "no/such/folder.png"}).status == 2);
    CHECK(run_window({"host", "--bind", "127.0.0.1", "--nonesuch"}).status == 2);
}

TEST_CASE("skerry host prints the invite, and its server stops cleanly even if the window is killed") {
    const TempDir dir;
    Process window({program("skerry"), "host", "--bind", "127.0.0.1", "--name", "Ada", "--port", "0",
                    "--state-dir", dir / "state"},
                   headless());
    Observer observer(window.line_after("invite: "));
    REQUIRE(observer.sees([](const link::Player& /*host*/) { return true; }));
    CHECK(eventually(
        [&] { return std::ranges::count(observer.poll().roster, "Ada", &replica::Member::name) == 1; }));

    window.signal(SIGKILL);
    CHECK(eventually(
        [&] { return observer.poll().error == net::ConnectionEnd{net::EndReason::stopping}.message(); }));
}

} // namespace
} // namespace skerry::test
