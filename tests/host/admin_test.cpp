#include "server/host/admin/commands.hpp"
#include "tests/host/answers.hpp"
#include "tests/host/hosted_game.hpp"

namespace skerry::test {
namespace {

TEST_CASE("status and players say who is playing, for people and for scripts") {
    LiveGame hosted(on_islet({"--max-players", "3"}));
    CHECK(json_of(hosted.admin({"--json", "status"}))["paused"] == true);
    CHECK(json_of(hosted.admin({"--json", "players"})) == Json::array());

    const std::string name = "Åsa \"{}\\";
    const Guest& guest = hosted.join(net::Identity::fresh(), name);
    const Json status = json_of(hosted.admin({"status", "--json"}));
    CHECK(status["paused"] == false);
    CHECK(status["land"] == "islet");
    CHECK(status["players"] == 1);
    CHECK(status["seats"] == 3);
    CHECK(status["reach"] == "this machine only");
    CHECK(status["enemies"] == guest.state().enemies.size());
    CHECK(status["mean_tick_ms"] > 0);

    const Json player = json_of(hosted.admin({"--json", "players"})).at(0);
    CHECK(player["seat"] == 0);
    CHECK(player["name"] == name);
    CHECK(player["address"].get<std::string>().starts_with("127.0.0.1:"));
    CHECK(contains(hosted.admin({"players"}).out, name + "\n"));
    CHECK(contains(hosted.admin({"status"}).out, "\nland: islet\n"));
    CHECK(hosted.admin({"invite"}).out == hosted.server.process().out());
}

TEST_CASE("a kicked player is told why and loses the seat, and may come back") {
    LiveGame hosted;
    const net::Identity identity = net::Identity::fresh();
    const Guest& witness = hosted.join();
    const Guest& kicked = hosted.join(identity, "Loud");
    CHECK(json_of(hosted.admin({"--json", "kick", "Loud", "calm", "down"}))["kicked"] == "Loud");
    CHECK(hosted.ending_of(kicked).message() == "kicked by the host (calm down)");
    CHECK(hosted.until(
        [&] { return witness.roster.members.size() == 1 && witness.state().players.size() == 1; }));
    CHECK_FALSE(hosted.join(identity).welcomes.back().resumed);
}

TEST_CASE("a held seat can be kicked") {
    SteppedGame hosted(1);
    hosted.crash(hosted.join());
    hosted.run(one_second * 40);
    hosted.host().game().expel(Seat{}, {net::EndReason::kicked});
    CHECK(hosted.join().roster.members.size() == 1);
}

TEST_CASE("a borrowed name cannot turn a kick on someone else") {
    LiveGame hosted;
    const Guest& first = hosted.join(net::Identity::fresh(), "Twin");
    const Guest& second = hosted.join(net::Identity::fresh(), "Twin");
    const std::string identity = json_of(hosted.admin({"--json", "players"}))[1]["identity"];
    const Guest& named_as_a_seat = hosted.join(net::Identity::fresh(), "0");
    const Guest& named_as_an_identity = hosted.join(net::Identity::fresh(), identity);

    check_refused(hosted.admin({"kick", "Twin"}), 1, identity + " in seat 1");
    check_refused(hosted.admin({"kick", "7"}), 1, "nobody who has a seat");
    check_refused(hosted.admin({"ban", "0"}), 1, "seat:NUMBER");
    check_refused(hosted.admin({"kick", identity}), 1, "id:DIGITS");
    CHECK(hosted.admin({"kick", "seat:0"}).status == 0);
    CHECK(hosted.admin({"kick", "id:" + identity}).status == 0);
    CHECK(hosted.ending_of(first).reason == net::EndReason::kicked);
    CHECK(hosted.ending_of(second).reason == net::EndReason::kicked);
    CHECK(named_as_a_seat.connection.joined());
    CHECK(named_as_an_identity.connection.joined());
}

TEST_CASE("a number that is nobody's seat may be a name") {
    LiveGame hosted;
    const Guest& guest = hosted.join(net::Identity::fresh(), "42");
    CHECK(hosted.admin({"ban", "42"}).status == 0);
    CHECK(hosted.ending_of(guest).reason == net::EndReason::banned);
    CHECK(hosted.admin({"unban", "42"}).status == 0);
}

TEST_CASE("a name of several words needs no quotes, and words that could mean two players are refused") {
    LiveGame hosted;
    const Guest& grey = hosted.join(net::Identity::fresh(), "Grey");
    const net::Identity identity = net::Identity::fresh();
    const Guest& grey_seal = hosted.join(identity, "Grey Seal");
    check_refused(hosted.admin({"ban", "Grey", "Seal"}), 1, "named \"Grey Seal\"");
    check_refused(hosted.admin({"ban", "Grey", "seal", "be", "gone"}), 1, "named \"Grey\"");
    CHECK(json_of(hosted.admin({"--json", "kick", "Grey Seal"}))["kicked"] == "Grey Seal");
    CHECK(hosted.ending_of(grey_seal).reason == net::EndReason::kicked);
    // The host may not have seen that the one they mean has left.
    check_refused(hosted.admin({"kick", "Grey", "Seal"}), 1, "could be any of these");
    CHECK(grey.connection.joined());

    const Guest& sea_dog = hosted.join(net::Identity::fresh(), "Old Sea Dog");
    CHECK(hosted.admin({"ban", "Old", "Sea", "Dog", "for", "barking"}).status == 0);
    CHECK(hosted.ending_of(sea_dog).message() == "banned by the host (for barking)");
    CHECK(hosted.admin({"unban", "Old", "Sea", "Dog"}).status == 0);
}

TEST_CASE("brackets and plus signs in a command's words are text") {
    LiveGame hosted;
    const Guest& plain = hosted.join(net::Identity::fresh(), "Bo");
    hosted.join(net::Identity::fresh(), "[Bo]");
    hosted.join(net::Identity::fresh(), "[Bo] Al");
    CHECK(json_of(hosted.admin({"--json", "kick", "[Bo] Al"}))["kicked"] == "[Bo] Al");
    CHECK(json_of(hosted.admin({"--json", "ban", "[Bo]"}))["banned"] == "[Bo]");
    CHECK(json_of(hosted.admin({"--json", "say", "[a,b]", "++", "[]"}))["said"] == "[a,b] ++ []");
    CHECK(plain.connection.joined());
}

TEST_CASE("say speaks as the server, in one plain line") {
    LiveGame hosted;
    const Guest& guest = hosted.join();
    check_refused(hosted.admin({"say", std::string(201, 'x')}), 2, "limit of 200 characters");
    check_refused(hosted.admin({"say", " "}), 2, "nothing to say");
    CHECK(hosted.admin({"say", "stop", "at\nten"}).status == 0);
    REQUIRE(hosted.until([&] { return !guest.chat.empty(); }));
    CHECK(guest.chat == std::vector<replica::Chat>{{.text = "stop at ten"}});
}

TEST_CASE("spawn places enemies apart around a point, even in a paused world, or says why it cannot") {
    LiveGame hosted;
    const std::size_t guards = json_of(hosted.admin({"--json", "status"}))["enemies"];
    CHECK(json_of(hosted.admin({"--json", "spawn", "stump", "3", "8.5", "2.5"}))["enemies"] == guards + 3);
    const Guest& guest = hosted.join();
    REQUIRE(hosted.until([&] { return guest.state().enemies.size() == guards + 3; }));
    CHECK(guest.state().enemies[guards].transform.position() == Vec2{8500, 2500});

    check_refused(hosted.admin({"spawn", "stmup"}), 2, "did you mean \"stump\"");
    check_refused(hosted.admin({"spawn", "stump", "0"}), 2, "COUNT");
    check_refused(hosted.admin({"spawn", "stump", "1", "5"}), 2, "a point on the map");
    check_refused(hosted.admin({"spawn", "stump", "1", "nan", "1"}), 2, "a point on the map");
    check_refused(hosted.admin({"spawn", "stump", "1000"}), 1, "room for only");
    check_refused(hosted.admin({"spawn", "stump", "131072"}), 1, "at most 131072 living enemies");
    CHECK(guest.state().enemies.size() == guards + 3);
}

TEST_CASE("a large spawn is spread over several ticks, whose times the server can tell") {
    const TempDir dir;
    write_file(dir / "arena.json", R"({ "seconds": 1, "arena": { "size": [80, 80] } })");
    const Server server({"--scenario", dir / "arena.json", "--threads", "3"});
    CHECK(json_of(server.admin({"--json", "spawn", "rusher", "4100"}))["enemies"] == 4100);
    const auto times = json_of(server.admin({"--json", "tick-times"}));
    REQUIRE(times["ticks"] == 3);
    const std::vector<int> took = times["took_us"];
    CHECK(took.size() == 3);
    const auto status = json_of(server.admin({"--json", "status"}));
    CHECK(status["threads"] == 3);
    CHECK(status["p99_tick_ms"].get<double>() == doctest::Approx(std::ranges::max(took) / 1000.0));
}

TEST_CASE("spawn can ask for an affix, which a later joiner sees") {
    LiveGame hosted;
    CHECK(json_of(hosted.admin({"--json", "spawn", "stump+swift"}))["spawned"] == 1);
    const Guest& guest = hosted.join();
    REQUIRE(hosted.until([&] { return !guest.state().enemies.empty(); }));
    const world::ArchetypeEntry& look =
        guest.catalogue().archetypes[index_of(guest.state().enemies.back().net.archetype)];
    CHECK(look.id == "stump");
    CHECK(look.name.starts_with("Swift "));

    check_refused(hosted.admin({"spawn", "stump+swfit"}), 2, "did you mean \"swift\"");
    check_refused(hosted.admin({"spawn", "stump+"}), 2, "there is no overlay");
    check_refused(hosted.admin({"spawn", "stump+swift+volatile"}), 2, "only one affix");
}

TEST_CASE("next-land docks the next land, which is saved") {
    LiveGame hosted;
    const Guest& guest = hosted.join();
    CHECK(json_of(hosted.admin({"--json", "next-land"}))["cycle"] == 1);
    CHECK(hosted.until([&] { return guest.state().docking.cycle == 1; }));
    hosted.server.restart();
    CHECK(json_of(hosted.admin({"--json", "status"}))["cycle"] == 1);
}

TEST_CASE("reload takes the edited data, or names its faults and keeps the old") {
    const TempDir data;
    std::filesystem::copy(islet_data(), data.path(), std::filesystem::copy_options::recursive);
    LiveGame hosted({"--data", data.path(), "--land", "islet"});
    const Guest& guest = hosted.join();
    const std::size_t kinds = guest.catalogue().archetypes.size();

    write_file(data / "enemies/added.json", "{ \"model\": \"box\",\n\"hp\": -5 }");
    check_refused(hosted.admin({"reload"}), 2, "enemies/added.json:2");
    write_file(data / "enemies/added.json", R"({ "model": "box", "hp": 5, "speed": 0 })");
    check_refused(hosted.admin({"spawn", "added"}), 2, "there is no enemy");
    CHECK(hosted.admin({"reload"}).status == 0);
    CHECK(hosted.admin({"spawn", "added"}).status == 0);
    CHECK(hosted.until([&] { return guest.catalogue().archetypes.size() > kinds; }));
}

TEST_CASE("a capture has all that the host did to the world, and SIGTERM completes it") {
    const TempDir captures;
    LiveGame hosted(on_islet({"--capture-dir", captures.path(), "--record-chat"}));
    hosted.join();
    for (const std::vector<std::string>& command :
         std::vector<std::vector<std::string>>{{"spawn", "stump", "2"},
                                               {"reload"},
                                               {"say", "mind the stumps"},
                                               {"next-land"},
                                               {"spawn", "stump"}}) {
        REQUIRE(hosted.admin(command).status == 0);
    }
    CHECK(hosted.server.stop() == 0);

    std::string records;
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(captures.path())) {
        CHECK(json_of(run({program("skerry-lab"), "info", file, "--json"}))["complete"] == true);
        CHECK(run({program("skerry-lab"), "verify", file}).status == 0);
        records += run({program("skerry-lab"), "dump", file}).out;
    }
    for (const std::string deed : {R"("spawn")", R"("reload")", "mind the stumps", R"("depart")"}) {
        CHECK_MESSAGE(contains(records, deed), deed);
    }
}

TEST_CASE("stop tells the players, and returns once another server can take its place") {
    LiveGame hosted;
    const Guest& guest = hosted.join();
    CHECK(hosted.admin({"stop"}).status == 0);
    CHECK(host::StateDir::open(hosted.server.state_dir()));
    CHECK(hosted.ending_of(guest).reason == net::EndReason::stopping);
    CHECK(hosted.server.process().wait() == 0);
    CHECK_FALSE(std::filesystem::exists(host::admin::socket_file(hosted.server.state_dir())));
}

TEST_CASE("a misused command exits 2 with its usage, whether or not a server runs") {
    const std::string server = program("skerry-server");
    check_refused(run({server, "admin"}), 2, "rotate-invite");
    check_refused(run({server, "admin", "kik"}), 2, "did you mean \"kick\"");
    check_refused(run({server, "admin", "kick"}), 2, "usage: skerry-server admin kick WHO");
    check_refused(run({server, "admin", "stop", "now"}), 2, "usage: skerry-server admin stop");
    check_refused(run({server, "admin", "say", std::string(20000, 'x')}), 2, "longer than the limit");
    check_refused(run({server, "admin", "--timeout", "0", "status"}), 2, "--timeout");
}

TEST_CASE("the manual has every command") {
    const std::string manual = read_file(source_dir() / "docs/hosts/administration.md");
    for (const host::admin::Command& command : host::admin::commands()) {
        CHECK_MESSAGE(contains(manual, "| `" + std::string(command.name)), command.name);
    }
}

} // namespace
} // namespace skerry::test
