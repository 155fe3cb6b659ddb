#include "server/host/storage/worlds.hpp"
#include "tests/host/saves.hpp"

namespace skerry::test {
namespace {

Json worlds_of(const std::filesystem::path& state) {
    return json_of(run({program("skerry-server"), "worlds", "--json", "--state-dir", state}));
}

TEST_CASE("a world's folder is safe on Linux and on Windows, whatever its name, and gives the name back") {
    const TempDir state;
    for (const auto& [name, folder] :
         std::vector<std::pair<std::string, std::string>>{{"Åsa's isle", "Åsa's isle"},
                                                          {"St. Kilda", "St. Kilda"},
                                                          {"島", "島"},
                                                          {"..", "%2E%2E"},
                                                          {"../up", "%2E.%2Fup"},
                                                          {R"(C:\a|b?*"<>)", "C%3A%5Ca%7Cb%3F%2A%22%3C%3E"},
                                                          {"The end.", "The end%2E"},
                                                          {"100%41", "100%2541"},
                                                          {"Nul", "%4Eul"},
                                                          {"com1 .txt", "%63om1 .txt"},
                                                          {"Console", "Console"}}) {
        const host::WorldFolder world = host::find_world(state.path(), name);
        CHECK(world.path == state / "worlds" / folder);
        write_file(world.save_file(), "");
        CHECK(std::ranges::count(host::worlds_in(state.path()), name, &host::WorldFolder::name) == 1);
    }
    CHECK(host::find_world(state.path(), "A\xCC\x8ASA'S ISLE").name == "Åsa's isle");
    CHECK(host::find_world(state.path(), "first WORLD").path == state.path());
}

TEST_CASE("a world's name is cleaned, and one that is empty or too long is refused") {
    CHECK(*host::checked_world_name("  Gull \t Rock\r\n") == "Gull Rock");
    const TempDir state;
    check_refused(serve_from(state.path(), {"--world", " \t"}), 2, "--world: a world's name needs");
    check_refused(serve_from(state.path(), {"--world", std::string(33, 'x')}), 2, "at most 32");
    CHECK(worlds_of(state / "none").empty());
    CHECK_FALSE(std::filesystem::exists(state / "none"));
}

TEST_CASE("worlds keep their own progress and difficulty, share one invite, and are listed") {
    const TempDir state;
    write_file(state / "save.db", stored_save());
    const auto secret_in = [](const Finished& server) {
        return net::parse_invite(server.out.substr(8, server.out.find('\n') - 8))->secret;
    };
    const Finished first = serve_from(state.path());
    const Finished made = serve_from(state.path(), {"--world", "Gull Rock", "--difficulty", "hard"});
    CHECK(contains(first.err, "on normal: seed 7, cycle 3, bank 42"));
    CHECK((contains(made.err, "on hard") && contains(made.err, "cycle 0, bank 0")));
    CHECK(secret_in(first) == secret_in(made));
    CHECK(contains(serve_from(state.path(), {"--world", "gull rock"}).err, "on hard"));

    write_file(state / "worlds/Broken/save.db", "my shopping list");
    const Json listed = worlds_of(state.path());
    REQUIRE(listed.size() == 3);
    CHECK((listed[0]["name"] == "Broken" && listed[0]["bank"].is_null()));
    CHECK(contains(listed[0]["problem"].get<std::string>(), "is damaged"));
    CHECK(
        (listed[1]["name"] == "Gull Rock" && listed[1]["difficulty"] == "hard" && listed[1]["chapter"] == 1));
    CHECK((listed[2]["name"] == "First world" && listed[2]["bank"] == 42 && listed[2]["dockings"] == 3));
}

TEST_CASE("backup and restore are for the running world or the named one, and never touch another") {
    Server server({"--world", "Gull Rock", "--seed", "1"});
    const std::filesystem::path own = server.state_dir() / "worlds/Gull Rock/save.db";
    const std::string stored = source_dir() / "tests/host/save-version-3.db";
    CHECK(json_of(server.admin({"--json", "status"}))["world"] == "Gull Rock");
    CHECK(server.admin({"backup", "-"}).out == read_file(own));
    check_refused(server.admin({"backup", "--force", own}), 1, "the server uses");
    check_refused(server.admin({"restore", "--world", "Other", stored}), 1,
                  "running the world \"Gull Rock\"");
    CHECK(cycle_of(server) == 0);
    CHECK(server.admin({"restore", stored}).status == 0);
    CHECK(json_of(server.admin({"--json", "status"}))["world"] == "Gull Rock");
    CHECK(host::read_save(own)->progress().cycle == 3);

    server.stop();
    check_refused(server.admin({"backup", "--world", "Other", "-"}), 2, "there is no world \"Other\"");
    CHECK(server.admin({"restore", "--world", "Other", stored}).status == 0);
    CHECK(server.admin({"backup", "--world", "other", "-"}).out == read_file(stored));
    CHECK_FALSE(std::filesystem::exists(server.state_dir() / "save.db"));
}

TEST_CASE("a named world whose folder is removed while it runs is written again") {
    const Server server({"--world", "Gull Rock"});
    REQUIRE(server.admin({"next-land"}).status == 0);
    std::error_code raced;
    std::filesystem::remove_all(server.state_dir() / "worlds", raced);
    CHECK(eventually([&] {
        const auto save = host::read_save(server.state_dir() / "worlds/Gull Rock/save.db");
        return save && save->progress().cycle == 1;
    }));
}

} // namespace
} // namespace skerry::test
