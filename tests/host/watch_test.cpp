#include "tests/host/hosted_game.hpp"

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace skerry::test {
namespace {

std::string stump_named(const std::string& name) {
    return R"({ "model": "box", "hp": 10, "speed": 0, "name": ")" + name + R"(" })";
}

std::string arena(int width, int enemy_x) {
    return fmt::format(R"({{ "seconds": 1, "arena": {{ "size": [{}, 9] }}, "players": [{{ "at": [1, 1] }}],
                            "enemies": [{{ "id": "stump", "at": [{}, 4] }}] }})",
                       width, enemy_x);
}

bool knows_of(const Guest& guest, std::string_view name) {
    return std::ranges::count(guest.catalogue().archetypes, name, &world::ArchetypeEntry::name) > 0;
}

/// A copy of the islet's data, to edit.
struct EditableData : TempDir {
    EditableData() { std::filesystem::copy(islet_data(), path(), std::filesystem::copy_options::recursive); }
};

TEST_CASE("a saved file is reloaded, and a connected client gets the new catalogue and plays on") {
    const EditableData data;
    LiveGame hosted({"--watch", "--data", data.path(), "--land", "islet"});
    Guest& guest = hosted.join();
    const replica::State before = guest.state();

    write_file(data / "enemies/stump.json", stump_named("Edited"));
    REQUIRE(hosted.until([&] { return knows_of(guest, "Edited") && guest.me() != nullptr; }));
    CHECK(guest.state().epoch > before.epoch);
    CHECK(guest.state().enemies.size() == before.enemies.size());
    CHECK(guest.me()->actor_id == before.players[0].actor_id);

    write_file(data / "enemies/added.json", stump_named("Added"));
    REQUIRE(hosted.until([&] { return knows_of(guest, "Added"); }));
    std::filesystem::remove(data / "enemies/added.json");
    REQUIRE(hosted.until([&] { return !knows_of(guest, "Added") && guest.me() != nullptr; }));
    hosted.harvest(guest);
    CHECK(knows_of(hosted.join(), "Edited"));
}

TEST_CASE("data that is not loaded is named in the log, at the start and on a reload") {
    const EditableData data;
    write_file(data / "enemy/lost.json", stump_named("Lost"));
    const LiveGame hosted({"--watch", "--data", data.path(), "--land", "islet"});
    CHECK(hosted.server.logs(R"(enemy: not loaded; did you mean "enemies"?)"));
    write_file(data / "enemies/late.json.txt", stump_named("Late"));
    CHECK(hosted.server.logs("enemies/late.json.txt: not loaded"));
}

TEST_CASE(
    "a reload is all or nothing: an error keeps the old data, and is named to the log and the players") {
    const EditableData data;
    write_file(data / "enemies/a.txt", "Its warning is listed first, but is not why a reload fails.");
    LiveGame hosted({"--watch", "--data", data.path(), "--land", "islet"});
    const Guest& guest = hosted.join();
    const world::Catalogue before = guest.catalogue();

    write_file(data / "enemies/broken.json", "{ \"model\": \"box\",\n\"hp\": -5 }");
    REQUIRE(hosted.until([&] { return guest.was_told("Reload failed: enemies/broken.json:2"); }));
    CHECK(hosted.server.logs("enemies/broken.json:2"));
    const std::size_t notices = guest.chat.size();
    write_file(data / "enemies/stump.json", stump_named("Edited"));
    REQUIRE(hosted.until([&] { return guest.chat.size() > notices; }));
    CHECK((guest.catalogue() == before));

    write_file(data / "enemies/broken.json", stump_named("Mended"));
    REQUIRE(hosted.until([&] { return knows_of(guest, "Mended"); }));
    CHECK(knows_of(guest, "Edited"));

    std::filesystem::remove(data / "lands/islet.json");
    CHECK(hosted.until([&] { return guest.was_told("there is no land \"islet\""); }));
}

TEST_CASE("players are not told where the host keeps its data") {
    const EditableData data;
    LiveGame hosted({"--watch", "--data", data.path(), "--land", "islet"});
    const Guest& guest = hosted.join();
    const TempDir elsewhere;
    std::filesystem::rename(data.path(), elsewhere / "moved");
    REQUIRE(hosted.until([&] { return guest.was_told("Reload failed"); }));
    CHECK_FALSE(guest.was_told(data.path().string()));
    CHECK(hosted.server.logs(data.path().string()));
}

TEST_CASE("a watched scenario's enemies and arena follow its file") {
    const TempDir dir;
    write_file(dir / "fight.json", arena(12, 6));
    LiveGame hosted({"--watch", "--data", islet_data(), "--scenario", dir / "fight.json"});
    const Guest& guest = hosted.join();
    const auto enemy_is_at = [&](Length x) {
        return hosted.until([&] {
            return !guest.state().enemies.empty() && guest.state().enemies[0].transform.position().x == x;
        });
    };
    write_file(dir / "fight.json", arena(12, 9));
    CHECK(enemy_is_at(9 * one_u));
    write_file(dir / "fight.json", arena(30, 25));
    CHECK(enemy_is_at(25 * one_u));
    CHECK(guest.catalogue().map.width() >= 30);
}

} // namespace
} // namespace skerry::test
