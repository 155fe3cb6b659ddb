#include "tests/content/overlay.hpp"
#include "tests/support/files.hpp"
#include "tests/support/process.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <sstream>

namespace skerry::test {
namespace {

namespace fs = std::filesystem;

fs::path tiled_fixtures() {
    return source_dir() / "tests/content/tiled";
}

/// The maps that Tiled wrote. The long tests have it write them afresh, and say where.
fs::path written_by_tiled() {
    const char* fresh = std::getenv("TILED_MAPS"); // NOLINT(concurrency-mt-unsafe): there is one thread
    return fresh != nullptr ? fs::path(fresh) : tiled_fixtures() / "written";
}

Files cove_as(const std::string& form) {
    return {{form.ends_with(".json") ? "lands/cove.json" : "lands/cove.tmj",
             read_file(written_by_tiled() / form)},
            {"lands/post.tj", read_file(tiled_fixtures() / "source/post.tj")}};
}

/// The cove with the first `from` in its map changed.
Files cove_with(std::string_view from, std::string_view to, const std::string& form = "csv.tmj") {
    Files files = cove_as(form);
    std::string& map = files.at("lands/cove.tmj");
    REQUIRE_MESSAGE(contains(map, from), from);
    map.replace(map.find(from), from.size(), to);
    return files;
}

std::string account_of_twist(const content::Land& land) {
    std::ostringstream out;
    out << '\n'
        << land.twist << name_of(land.ground) << name_of(land.weather) << land.risk
        << (land.chapters ? land.chapters->max : -1);
    for (const world::SceneryEntry& thing : land.scenery) {
        out << "\nscenery " << thing.model << ' ' << thing.at.x << ',' << thing.at.y << ' '
            << thing.facing.turns;
    }
    for (const content::LandEvent& event : land.events) {
        out << "\nevent " << event.name << name_of(event.on) << name_of(event.bands.min) << event.objective
            << event.times << ' ' << event.most_enemies() << ' ' << event.distance.max
            << event.at.has_value();
    }
    return out.str();
}

/// All that a loaded land holds, so that two which differ show how.
std::string account_of(const content::Land& land) {
    std::ostringstream out;
    const auto at = [&](Vec2 place) { out << " at " << place.x << ',' << place.y; };
    const auto each = [&](const auto& items) {
        std::ranges::for_each(items, [&](const auto& item) { out << ' ' << item; });
    };
    out << land.name << ' ' << land.area << ' ' << land.box_model << ' ' << land.map.width() << ' ';
    for (const world::Colour c :
         {land.palette.floor, land.palette.wall, land.palette.water, land.palette.home}) {
        each(std::array<int, 4>{c.r, c.g, c.b, c.a});
    }
    std::ranges::for_each(land.map.tiles(), [&](world::Tile tile) { out << index_of(tile); });
    at(land.home);
    for (const world::PropEntry& prop : land.props) {
        out << '\n' << name_of(prop.kind) << name_of(prop.band) << prop.model;
        at(prop.at);
    }
    for (const auto& drop : land.box_drops) {
        out << '\n'
            << name_of(drop.kind) << drop.chance.permille << ' ' << drop.amount.min << ' ' << drop.amount.max;
    }
    for (const content::Room& room : land.rooms) {
        out << "\nroom " << room.name;
        each(std::array{room.area.x0, room.area.y0, room.area.x1, room.area.y1, room.waves});
    }
    for (const auto& patrol : land.patrols) {
        out << "\npatrol " << patrol.name;
        std::ranges::for_each(patrol.points, at);
    }
    for (const auto& marker : land.markers) {
        out << "\nmarker " << marker.name;
        at(marker.at);
    }
    for (const content::SpawnPoint& post : land.spawn_points) {
        out << "\npost " << post.approach << name_of(post.band) << (post.facing ? post.facing->turns : -1);
        at(post.at);
        each(post.patrols);
    }
    for (const content::Guard& guard : land.guards) {
        out << "\nguard " << (guard.leader ? index_of(*guard.leader) : 999) << name_of(guard.bands.min)
            << name_of(guard.bands.max) << guard.weight.permille << ' ' << guard.most.value_or(-1) << ' '
            << guard.patrol_chance.permille;
        each(guard.approaches);
        for (const content::GuardMember& member : guard.members) {
            out << ' ' << index_of(member.enemy) << ':' << member.count.min << '-' << member.count.max;
        }
    }
    for (const content::Placement& placed : land.placements) {
        out << "\nplaced " << index_of(placed.enemy) << ' ' << placed.facing.turns << ' '
            << placed.leader.value_or(999) << ' ' << placed.patrol.value_or(999);
        at(placed.at);
    }
    return out.str() + account_of_twist(land);
}

std::string account_of(const content::Loaded& loaded, std::string_view id = "cove") {
    REQUIRE_EQ(text_of(loaded.problems), "");
    const content::Land* land = loaded.content->find_land(id);
    REQUIRE(land != nullptr);
    return std::to_string(land - loaded.content->lands.data()) + account_of(*land);
}

/// Only the bundled files that these lands need, which load several times sooner than all of them.
content::Loaded load_lands(Files files) {
    static const document::DataFiles bundled = content::read_data();
    files.emplace("models/plain.json", "{}");
    for (const char* name : {"home.json", "tiled/skerry.tsj", "models/box.json", "models/node.json"}) {
        files.emplace(name, bundled.bytes.at(name));
    }
    for (const std::string id : {"rusher", "spacer", "bulwark", "mender"}) {
        files.emplace("enemies/" + id + ".json",
                      R"({"model": "plain", "hp": 9, "speed": 2, "areas": ["shoal"],
            "behaviors": [{"name": "go", "move": "chase"}]})");
    }
    content::Loaded loaded = content::load({files});
    std::erase_if(loaded.problems, [](const document::Problem& problem) {
        return problem.severity == document::Severity::warning && problem.source.file.starts_with("enemies/");
    });
    return loaded;
}

const std::string& the_cove() {
    static const std::string account =
        account_of(load_lands({{"lands/cove.json", read_file(tiled_fixtures() / "cove.json")}}));
    return account;
}

void check_says(const Files& files, std::string_view words) {
    const std::string said = text_of(load_lands(files).problems);
    CHECK_MESSAGE(contains(said, words), said);
}

TEST_CASE("each form in which Tiled saves a map loads as the land file that says the same") {
    for (const char* form :
         {"csv.tmj", "base64.tmj", "zlib.tmj", "gzip.tmj", "zstd.tmj", "infinite.tmj", "embedded.json"}) {
        INFO(std::string(form));
        CHECK_EQ(account_of(load_lands(cove_as(form))), the_cove());
    }
}

TEST_CASE("the bundled Tiled map is the land that its plain file was") {
    const document::DataFiles bundled = content::read_data();
    document::DataFiles plain = bundled;
    REQUIRE(plain.bytes.erase("lands/gull_shoal.tmj") == 1);
    plain.bytes["lands/gull_shoal.json"] = read_file(tiled_fixtures() / "gull_shoal.json");
    CHECK_EQ(account_of(content::load(bundled), "gull_shoal"),
             account_of(content::load(plain), "gull_shoal"));
}

TEST_CASE("a user's land replaces the bundled one of its id, whichever form each is in") {
    const TempDir dir;
    write_file(dir / "lands/gull_shoal.json", read_file(tiled_fixtures() / "cove.json"));
    fs::copy(source_dir() / "data/tiled", dir / "tiled");
    fs::copy(dir / "tiled/starter.tmj", dir / "lands/reedmire.tmj");
    const content::Loaded loaded = content::load(content::read_data(dir.path()));
    REQUIRE(loaded.content != nullptr);
    CHECK_FALSE(contains(text_of(loaded.problems), ".tmj"));
    CHECK_EQ(loaded.content->find_land("gull_shoal")->name, "[The] Cove");
    CHECK_EQ(loaded.content->find_land("reedmire")->name, "My Isle");
}

TEST_CASE("two files of one land are an error") {
    Files files = cove_as("csv.tmj");
    files["lands/cove.json"] = read_file(tiled_fixtures() / "cove.json");
    check_says(files, "lands/cove.json");
    CHECK(load_lands(files).content == nullptr);
}

TEST_CASE("what later releases of Tiled write is read too") {
    Files files;
    SUBCASE("1.9 says class for type") {
        files = cove_with(R"("type":"wall")", R"("class":"wall")");
        std::string& map = files.at("lands/cove.tmj");
        map.replace(map.find(R"("type":"wall")"), 6, R"("class")");
    }
    SUBCASE("a property of a custom class") {
        files = cove_with(
            R"("name":"palette.floor","type":"color","value":"#ff102030")",
            R"("name":"palette","type":"class","propertytype":"P","value":{"floor":"#ff102030","wall":""})");
    }
    SUBCASE("1.12 has lists") {
        files = cove_with(
            R"("type":"string","value":"beach, wall")",
            R"("type":"list","value":[{"type":"object","value":4},{"type":"string","value":"wall"}])");
    }
    SUBCASE("a tileset may be saved as .json among the maps") {
        files = cove_with("skerry.tsj", "ground.json");
        files["lands/ground.json"] = read_file(source_dir() / "data/tiled/skerry.tsj");
    }
    CHECK_EQ(account_of(load_lands(files)), the_cove());
}

TEST_CASE("a capture keeps a map without its paths, and that loads as the same land") {
    const content::Loaded loaded = load_lands(cove_with(R"("post.tj")", R"("C:\\Users\/ann\\post.tj")"));
    CHECK_EQ(account_of(loaded), the_cove());
    CHECK_FALSE(contains(loaded.content->origin.files.at("lands/cove.tmj"), "ann"));
    CHECK_EQ(account_of(load_lands(loaded.content->origin.files)), the_cove());
}

TEST_CASE("a fault in a map names its cause, and its layer or object") {
    const auto faults = std::to_array<std::array<std::string_view, 3>>({
        {R"("orthogonal")", R"("isometric")", "set Orientation to Orthogonal"},
        {R"("offsetx":-32)", R"("offsetx":-30)", R"(layer "Walls": it is offset by 34, 0 pixels)"},
        {R"("offsetx":-32)", R"("offsetx":0)", R"(layer "Walls": its tile at [14, 1] is outside the map)"},
        {R"("name":"ignore")", R"("name":"x")",
         R"(layer "Decoration": at [3, 1], its tileset cannot be used: "decor.tsx" is in Tiled's XML)"},
        {"skerry.tsj", "lost.tsj", R"(there is no "lost.tsj" in the folder tiled or lands)"},
        {"post.tj", "post.tx", R"(object 10: its template cannot be used: "post.tx" is in Tiled's XML)"},
        {"[29,", "[36,",
         R"(layer "Ground": at [0, 0], tile 9 of the tileset "skerry" has the class "spawn_point")"},
        {"[29,", "[14,", R"(tile 0 of the tileset "own" has an empty class)"},
        {"[29,", "[", R"(layer "Ground": its data is damaged: it has 111 tiles, not 112)"},
        {",31,", ",27,", "the map has no dock"},
        {"[29,29,", "[29,31,", "the dock at [1, 0] must be in the leftmost column"},
        {"[29,", "[31,", "the dock at [0, 3] is a second one"},
        {R"("type":"marker")", R"("type":"Marker")",
         R"(object 6 "well": there is no class of object "Marker"; did you mean "marker"?)"},
        {R"("type":"marker")", R"("type":"")",
         R"(warning: layer "Enemies", object 6 "well": it has no class)"},
        {R"("type":"marker")", R"("type":"room")", R"(object 6 "well": a room is drawn as a rectangle)"},
        {R"("rotation":90,"type":"room")", R"("rotation":80,"type":"room")", "set its rotation to 0"},
        {R"("name":"wall","polyline")", R"("name":"beach","polyline")", "a name that no other patrol has"},
        {R"("name":"rusher")", R"("name":"")", "object 13: give it the id of its enemy"},
        {R"("name":"rusher")", R"("name":"rushr")", R"(object 13 "rushr": there is no enemy "rushr")"},
        {R"("x":168)", R"("x":-168)", "object 7: it is outside the map"},
        {R"("value":"mid")", R"("value":"middle")",
         R"(layer "Enemies", object 7, band: unknown word "middle")"},
        {R"("name":"weight")", R"("name":"wieght")",
         R"(object 11, wieght: unknown key; did you mean "weight"?)"},
        {"rusher: 2-3", "rusher: some", R"(object 11, members: expected)"},
        {"[0, 1]", "[0, 1", "object 12, members.mender: this is not JSON"},
        {R"("value":14)", R"("value":99)", "leader: it refers to object 99, which is not in the land"},
        {R"("type":"marker","visible":true)", R"("type":"marker","visible":false)",
         R"(object 6 "well": it is hidden)"},
        {R"("type":"group","visible":true)", R"("type":"group","visible":false)",
         R"(warning: layer "Built": it is hidden)"},
    });
    for (const auto& [from, to, words] : faults) {
        check_says(cove_with(from, to), words);
    }
}

TEST_CASE("a compressed layer is never unpacked past its own size") {
    for (const char* form : {"base64.tmj", "zlib.tmj", "gzip.tmj", "zstd.tmj"}) {
        for (const char* height : {R"("height":7,"id":)", R"("height":9,"id":)"}) {
            check_says(cove_with(R"("height":8,"id":)", height, form),
                       R"(layer "Ground": its data is damaged)");
        }
    }
    check_says(cove_with(R"("zlib")", R"("lzma")", "zlib.tmj"), R"(its compression, "lzma", is not one of)");
    check_says(cove_with(R"("data":")", R"("data":"?)", "zlib.tmj"), "nor base64");
}

TEST_CASE("a map that unfolds past the limits is refused before it is unpacked") {
    check_says(cove_with(R"("width":64,"x":64)", R"("width":9e8,"x":64)"), "outside the map");
    check_says(cove_with(R"("x":-32,"y":-32)", R"("x":-3200,"y":-32)", "infinite.tmj"),
               "the limit is 1024 by 1024");
    const std::string wall = R"({"type": "wall", "width": 1e6, "height": 1e6})";
    check_says(cove_with(R"("objects":[)", R"("objects":[)" + wall + ","),
               "the Tiled maps are too large together");
}

} // namespace
} // namespace skerry::test
