#include "client/view/replay/timeline.hpp"
#include "client/view/scene/draw_context.hpp"
#include "tests/view/app_driver.hpp"
#include "tests/view/programs.hpp"
#include "tests/view/scene_fixture.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using namespace std::chrono_literals;
using view::Screen;

/// A window on the capture of a lost fight, paused two seconds in.
struct ReplayFixture {
    ReplayFixture() {
        driver.tap(SDL_SCANCODE_SPACE);
        REQUIRE(controls().paused());
    }

    const view::Replay& replay() { return *driver.app().replay(); }
    const view::PlaybackControls& controls() { return replay().controls(); }
    double seconds() { return controls().playback().position().count(); }
    view::Timeline timeline() { return {driver.app().window().pixels(), controls()}; }
    view::Point focus() { return replay().camera().visible().centre(); }
    view::Point player(std::size_t index) { return view::in_u(replay().view().players.at(index).motion.at); }
    bool looks_at(view::Point place) { return length(focus() - place) < 0.1F; }
    /// How much of the capture passes in a tenth of a second.
    double played_in_a_tenth() {
        const double before = seconds();
        driver.app().update(0.1F);
        return seconds() - before;
    }

    TempDir dir;
    std::filesystem::path file = lost_fight(dir);
    AppDriver driver{{.replay = file, .at_seconds = 2}};
};

TEST_CASE_FIXTURE(ReplayFixture,
                  "a replay pauses, steps a tick either way, and plays at 0.25 to 16 times the speed") {
    CHECK(seconds() == doctest::Approx(2));
    CHECK(played_in_a_tenth() == 0);
    const double tick = replay().view().tick;
    driver.tap(SDL_SCANCODE_RIGHT);
    CHECK(replay().view().tick == tick + 1);
    driver.tap(SDL_SCANCODE_LEFT);
    driver.tap(SDL_SCANCODE_LEFT);
    CHECK(replay().view().tick == tick - 1);

    driver.tap(SDL_SCANCODE_SPACE);
    CHECK(played_in_a_tenth() == doctest::Approx(0.1));
    for (const auto& [key, limit] : {std::pair(SDL_SCANCODE_DOWN, 0.25), std::pair(SDL_SCANCODE_UP, 16.0)}) {
        for (int press = 0; press < 8; ++press) {
            driver.tap(key);
        }
        CHECK(played_in_a_tenth() == doctest::Approx(limit / 10));
    }

    REQUIRE(driver.until([&] { return controls().paused(); }));
    CHECK(controls().playback().at_end());
    driver.tap(SDL_SCANCODE_SPACE);
    CHECK(seconds() == 0);
}

TEST_CASE_FIXTURE(ReplayFixture, "the timeline is clicked and dragged, and a mark leads up to its moment") {
    driver.click(timeline().place_of(15s));
    CHECK(std::abs(seconds() - 15) < 0.1);
    driver.send(click_event(timeline().place_of(3s), true));
    driver.send(motion_event(timeline().place_of(12s) - view::Point{0, 200}));
    CHECK(std::abs(seconds() - 12) < 0.1);
    driver.send(click_event({}, false));

    const std::vector<capture::Mark> marks = controls().playback().capture().summary().marks;
    const auto found = std::ranges::find(marks, capture::MarkKind::wipe, &capture::Mark::kind);
    REQUIRE(found != marks.end());
    const capture::Mark& wipe = *found;
    CHECK(driver.app().capture().at(timeline().place_of(wipe)) == view::paint::uninterruptible);
    driver.click(timeline().place_of(wipe));
    CHECK(seconds() == doctest::Approx(capture::seconds_in(wipe.time) - 3));

    const double at_wipe = seconds();
    driver.tap(SDL_SCANCODE_P);
    CHECK(seconds() < at_wipe - 1);
    driver.tap(SDL_SCANCODE_N);
    CHECK(seconds() == at_wipe);
}

TEST_CASE_FIXTURE(ReplayFixture,
                  "the camera follows each player in turn, and is freed by walking or dragging it") {
    CHECK(looks_at(player(0)));
    driver.tap(SDL_SCANCODE_F);
    CHECK(looks_at(player(1)));

    driver.send(key_event(SDL_SCANCODE_D, true));
    driver.app().update(0.2F);
    driver.send(key_event(SDL_SCANCODE_D, false));
    const view::Point walked = focus();
    CHECK(walked.x > player(1).x + 3);
    driver.tap(SDL_SCANCODE_PAGEDOWN);
    CHECK(looks_at(walked));

    const view::Point gripped = replay().camera().to_world({400, 200});
    driver.send(click_event({400, 200}, true));
    driver.send(click_event({300, 260}, false));
    CHECK(length(replay().camera().to_world({300, 260}) - gripped) < 0.1F);

    driver.tap(SDL_SCANCODE_F);
    CHECK(looks_at(player(1)));
}

TEST_CASE_FIXTURE(ReplayFixture, "a clicked enemy gives a command that explains it on the tick shown") {
    const link::Enemy enemy = replay().view().enemies.at(0);
    driver.click(replay().camera().to_pixels(view::drawn_at(enemy)));
    driver.click({700, 440});
    const std::unique_ptr<char, void (*)(void*)> copied(SDL_GetClipboardText(), SDL_free);
    const std::string command = copied.get();
    CHECK(command.ends_with("--tick " + std::to_string(replay().view().whole_tick().count) + " --enemy " +
                            std::to_string(index_of(enemy.net.actor_id))));
    const Finished explained =
        run({"/bin/sh", "-c", command}, {"PATH=" + program("skerry-lab").parent_path().string()});
    CHECK_MESSAGE(explained.status == 0, explained.err);
    CHECK(contains(explained.out, "bulwark"));

    driver.click({830, 440});
    CHECK(looks_at(view::in_u(enemy.at)));
}

TEST_CASE("a capture that is cut off or damaged says so in the window") {
    const TempDir dir;
    const std::filesystem::path file = lost_fight(dir);
    const auto warning_pixels = [&] {
        AppDriver driver({.replay = file});
        REQUIRE(driver.app().screen() == Screen::replay);
        view::Image top = driver.app().capture();
        top.pixels.resize(top.pixels.size() / 4);
        return pixels_of(top, view::paint::interruptible);
    };
    CHECK(warning_pixels() == 0);
    const std::string sound = read_file(file);
    write_file(file, sound.substr(0, sound.size() - 100));
    CHECK(warning_pixels() > 20);
    std::string flipped = sound;
    flipped[flipped.size() - 1000] ^= 1;
    write_file(file, flipped);
    CHECK(warning_pixels() > 20);
}

TEST_CASE("the start screen opens a recent capture, a typed path or a dropped file") {
    const TempDir dir;
    const std::filesystem::path file = lost_fight(dir);
    write_file(dir / "notes.txt", "not a capture");
    AppDriver driver({.capture_dir = dir.path()});
    const auto drop = [&](const std::filesystem::path& dropped) {
        driver.send({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(dropped.c_str())}});
    };
    const auto watches_and_leaves = [&] {
        CHECK(driver.app().screen() == Screen::replay);
        driver.tap(SDL_SCANCODE_ESCAPE);
        REQUIRE(driver.app().screen() == Screen::start);
    };
    driver.press_button(0, Side::first_of_three);
    driver.press_button(1);
    watches_and_leaves();

    driver.press_button(0, Side::first_of_three);
    SDL_SetClipboardText((" \"" + file.string() + "\"").c_str());
    driver.tap(SDL_SCANCODE_V, KMOD_LCTRL);
    driver.tap(SDL_SCANCODE_RETURN);
    watches_and_leaves();

    drop(dir / "notes.txt");
    CHECK(driver.app().screen() == Screen::captures);
    drop(file);
    watches_and_leaves();
}

} // namespace
} // namespace skerry::test
