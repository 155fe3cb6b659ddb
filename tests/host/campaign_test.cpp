#include "tests/harness/small_campaign.hpp"
#include "tests/host/saves.hpp"

// The campaign as a host runs it: what belongs to identities, what outlasts a restart, and what is told.

namespace skerry::test {
namespace {

using world::RequestKind;

// The cheapest purchases come first in the catalogue.
constexpr world::PurchaseId oar = 0;
constexpr world::PurchaseId well = 1;
constexpr Vec2 islet_other_node{4500, 4500};

struct CampaignData {
    explicit CampaignData(int raids) { write_small_campaign(data.path(), raids); }
    TempDir data;
};

struct SmallCampaign : SteppedGame {
    explicit SmallCampaign(int raids = 50) : SmallCampaign(std::make_unique<CampaignData>(raids)) {}
    explicit SmallCampaign(std::unique_ptr<CampaignData> written)
        : SteppedGame(host::Settings{.data = written->data.path(), .upload = no_upload_limits}),
          files(std::move(written)) {}

    void bank(Guest& guest, Vec2 node) {
        const std::int64_t before = guest.state().docking.bank;
        strike(guest, node, [&] { return guest.me()->haul > 0; });
        walk(guest, islet_home);
        REQUIRE(until([&] { return guest.state().docking.bank > before; }));
    }

    void bank_both_nodes(Guest& guest) {
        bank(guest, islet_near_node);
        bank(guest, islet_other_node);
    }

    void next_land() {
        host().game().order(sim::Depart{});
        run(Ticks{4});
    }

    void leave(Guest& guest) {
        guest.connection.quit();
        crash(guest);
        run(Ticks{4});
    }

    host::WorldProgress saved() const { return host::read_save(state_dir() / "save.db")->progress(); }

    std::unique_ptr<CampaignData> files;
    net::Identity asa = net::Identity::fresh();
    net::Identity bo = net::Identity::fresh();
};

world::SeatEntry own_entry(const Guest& guest) {
    const world::Board board = guest.board();
    REQUIRE(board.entry(guest.me()->seat) != nullptr);
    return *board.entry(guest.me()->seat);
}

} // namespace

TEST_CASE_FIXTURE(SmallCampaign, "the others are told who joins, drops, comes back and leaves") {
    const Guest& witness = join();
    Guest& guest = join(asa, "Åsa");
    guest.silent = true;
    run(host::silence_limit + one_second);
    Guest& again = join(asa, "Åsa");
    run(Ticks{2});
    CHECK(again.chat.empty());
    leave(again);
    CHECK(witness.chat == std::vector<replica::Chat>{{.text = "Åsa joined."},
                                                     {.text = "Åsa lost the connection."},
                                                     {.text = "Åsa is back."},
                                                     {.text = "Åsa left."}});
}

TEST_CASE_FIXTURE(SmallCampaign, "a newcomer is sent the whole board, and then only what changes") {
    Guest& first = join();
    first.ask(RequestKind::vote, 1);
    const Guest& second = join();
    run(Ticks{2});
    CHECK(second.board() == host().game().board());
    CHECK(first.board() == second.board());
    CHECK(second.board().world_name == "First world");
    CHECK(second.board().seats.at(0).vote == 1);

    const std::size_t parts = second.board_parts;
    run(one_second * 2);
    CHECK(second.board_parts == parts);
    first.ask(RequestKind::vote, 0);
    run(Ticks{2});
    CHECK(second.board().seats.at(0).vote == 0);
    CHECK(second.board_parts == parts + 1);
}

TEST_CASE_FIXTURE(SmallCampaign,
                  "a refused request is explained to the asker alone, and so is too fast a rate") {
    Guest& asker = join();
    const Guest& other = join();
    asker.ask(RequestKind::propose, oar);
    REQUIRE(until([&] { return asker.was_told("needs 5 more for Oar"); }));
    for (int i = 0; i < 50; ++i) {
        asker.ask(RequestKind::propose, 60'000);
    }
    run(one_second);
    CHECK(asker.was_told("limited to five a second"));
    CHECK(asker.chat.size() < 15);
    CHECK(other.chat.empty());
}

TEST_CASE_FIXTURE(SmallCampaign, "a purchase is saved with its payment, and nobody sees it before then") {
    Guest& guest = join(asa, "Åsa");
    bank_both_nodes(guest);
    const Sql other(state_dir() / "save.db");
    other("BEGIN EXCLUSIVE");
    guest.ask(RequestKind::propose, oar);
    run(one_second * 2);
    CHECK(guest.state().docking.bank == 6);
    CHECK(guest.board().owned.empty());
    CHECK(guest.board().prosperity == 0);
    CHECK(own_entry(guest).spendable == 6);
    CHECK_FALSE((guest.saw(world::EventType::bought) || guest.was_told("bought")));

    other("COMMIT");
    REQUIRE(eventually([&] { return host().storage().status().all_saved; }));
    REQUIRE(until([&] { return guest.was_told("Åsa bought Oar for 5."); }));
    run(one_tick);
    CHECK(guest.saw(world::EventType::bought));
    CHECK(guest.state().docking.bank == 1);
    CHECK(guest.board().owned == std::vector{oar});
    CHECK(Sql(state_dir() / "save.db")("SELECT * FROM payments; SELECT * FROM owned_purchases") ==
          "0 oar Åsa 5 oar ");
}

TEST_CASE_FIXTURE(SmallCampaign,
                  "a loadout follows its identity through a restart, and a newcomer can equip too") {
    Guest& buyer = join(asa, "Åsa");
    bank_both_nodes(buyer);
    buyer.ask(RequestKind::propose, oar);
    REQUIRE(until([&] { return !own_entry(buyer).loadout.empty(); }));
    restart();

    Guest& newcomer = join(bo, "Åsa");
    const Guest& returned = join(asa, "Renamed");
    run(Ticks{2});
    CHECK(own_entry(returned).loadout == std::vector{oar});
    CHECK(own_entry(returned).rules.strike_reach == 2500);
    CHECK(own_entry(newcomer).loadout.empty());
    newcomer.ask(RequestKind::equip, oar);
    run(Ticks{2});
    leave(newcomer);
    const Guest& again = join(bo);
    run(Ticks{2});
    CHECK(own_entry(again).loadout == std::vector{oar});
}

TEST_CASE_FIXTURE(SmallCampaign, "what an absent friend banked is kept for them, even through a restart") {
    Guest& owner = join(asa, "Åsa");
    bank_both_nodes(owner);
    restart();
    Guest& alone = join(bo, "Bo");
    for (int docking = 0; docking < 7; ++docking) {
        next_land();
    }
    bank(alone, islet_near_node);
    CHECK(own_entry(alone).spendable == 3);
    alone.ask(RequestKind::propose, well);
    REQUIRE(until([&] { return alone.was_told("kept for friends who are away"); }));

    SUBCASE("until they are back, when each pays in proportion") {
        Guest& back = join(asa, "Åsa");
        alone.ask(RequestKind::propose, well);
        run(Ticks{2});
        back.ask(RequestKind::agree, well);
        REQUIRE(until([&] { return alone.was_told("Bo bought Well"); }));
        const host::WorldProgress after = saved();
        CHECK(after.bank == 2);
        CHECK(after.players.at(asa.public_key()).share + after.players.at(bo.public_key()).share == 2);
        CHECK(after.players.at(asa.public_key()).share >= 1);
    }
    SUBCASE("until they have also been away for two weeks, and have missed five raids") {
        Sql(state_dir() / "save.db")("UPDATE players SET last_seen = last_seen - 15 * 86400");
        restart();
        Guest& later = join(bo, "Bo");
        run(Ticks{2});
        CHECK(own_entry(later).spendable == 3);
        for (int raid = 1; raid < 5; ++raid) {
            next_land();
            bank(later, islet_near_node);
        }
        CHECK(own_entry(later).spendable == 15);
        next_land();
        REQUIRE(until([&] { return own_entry(later).spendable == 21; }));
    }
}

TEST_CASE_FIXTURE(SmallCampaign, "a long break alone does not give a friend's share away") {
    bank_both_nodes(join(asa, "Åsa"));
    Sql(state_dir() / "save.db")("UPDATE players SET last_seen = last_seen - 100 * 86400");
    restart();
    const Guest& first_back = join(bo, "Bo");
    run(Ticks{2});
    CHECK(own_entry(first_back).spendable == 0);
}

TEST_CASE("the host sees the shares, and can release those of the absent or ban their owner") {
    const CampaignData campaign(50);
    LiveGame hosted({"--data", campaign.data.path()});
    Guest& guest = hosted.join(net::Identity::fresh(), "Åsa");
    hosted.harvest(guest);
    hosted.walk(guest, islet_home);
    REQUIRE(hosted.until([&] { return guest.state().docking.bank == 3; }));
    guest.connection.quit();
    const Json share = json_of(hosted.admin({"--json", "shares"})).at(0);
    CHECK((share["name"] == "Åsa" && share["share"] == 3 && share["kept"] == true));
    CHECK(json_of(hosted.admin({"--json", "status"}))["kept_for_absent"] == 3);
    SUBCASE("release") {
        CHECK(json_of(hosted.admin({"--json", "release-shares"}))["released"] == 3);
    }
    SUBCASE("ban") {
        CHECK(hosted.admin({"ban", "Åsa"}).status == 0);
    }
    hosted.server.restart();
    const Json status = json_of(hosted.admin({"--json", "status"}));
    CHECK((status["kept_for_absent"] == 0 && status["bank"] == 3));
}

TEST_CASE_FIXTURE(SmallCampaign,
                  "the summary lists everyone who took part, through restarts and departures") {
    Guest& early = join(asa, "Åsa");
    bank(early, islet_near_node);
    leave(early);
    bank(join(bo, "Bo"), islet_other_node);
    const std::string land_name = host().game().catalogue().land_name;
    restart();

    const Guest& returned = join(bo, "Bo");
    join(net::Identity::fresh(), "Cy");
    run(Ticks{2});
    CHECK(own_entry(returned).score.banked == 3);
    next_land();
    const world::Summary expected{0, land_name, {{"Bo", {3}}, {"Åsa", {3}}, {"Cy"}}};
    CHECK(returned.board().summary == expected);
    CHECK(own_entry(returned).score.banked == 0);
    restart();
    CHECK(join().board().summary == expected);
}

TEST_CASE(
    "the chosen land, a boss's reward and the end of a chapter outlast a restart, though the boss returns") {
    SmallCampaign hosted(0);
    Guest& guest = hosted.join(hosted.asa);
    const std::vector<world::Offer> offers = guest.board().offers;
    const auto lair = std::ranges::find(offers, "lair", &world::Offer::land_id);
    REQUIRE(lair != offers.end());
    guest.ask(RequestKind::vote, static_cast<std::uint16_t>(lair - offers.begin()));
    hosted.run(Ticks{2});
    hosted.next_land();

    for (int visit = 0; visit < 2; ++visit) {
        hosted.restart();
        Guest& fighter = hosted.join(hosted.asa);
        CHECK(fighter.catalogue().land_id == "lair");
        CHECK(fighter.board().chapter == visit);
        hosted.strike(fighter, fighter.state().enemies.at(0).transform.position(),
                      [&] { return fighter.saw(world::EventType::died); });
        hosted.run(Ticks{4});
        CHECK(fighter.saw(world::EventType::rewarded) == (visit == 0));
        CHECK(hosted.saved().campaign.claimed == std::vector<std::string>{"post"});
        CHECK(hosted.saved().campaign.chapter == 1);
        CHECK(own_entry(fighter).score.banked == 20);
    }
}

} // namespace skerry::test
