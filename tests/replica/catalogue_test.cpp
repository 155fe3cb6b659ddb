#include "proto/catalogue_generated.h"
#include "shared/core/random.hpp"
#include "tests/replica/decoding.hpp"
#include "tests/support/process.hpp"

namespace skerry::replica::test {
namespace {

using skerry::test::contains;

std::vector<CataloguePiece> pieces_of(const world::Catalogue& catalogue) {
    std::vector<CataloguePiece> pieces;
    for (const Bytes& message : catalogue_messages(catalogue)) {
        CHECK(message.size() <= net::max_reliable_message);
        pieces.push_back(from_server<CataloguePiece>(message));
    }
    return pieces;
}

world::Catalogue with_map_of(std::int32_t size) {
    world::Catalogue catalogue = sample::catalogue();
    catalogue.map = world::TileMap(size, size, world::Tile::water);
    catalogue.map.set({size - 1, size - 1}, world::Tile::home);
    return catalogue;
}

TEST_CASE("the largest map arrives whole with its last piece") {
    const world::Catalogue catalogue = with_map_of(world::max_map_size);
    const std::vector<CataloguePiece> pieces = pieces_of(catalogue);
    CatalogueAssembler assembler;
    for (const CataloguePiece& piece : std::span(pieces).first(pieces.size() - 1)) {
        CHECK_FALSE(assembler.add(piece)->has_value());
    }
    CHECK(*assembler.add(pieces.back()) == catalogue);
}

TEST_CASE("a sound's layers arrive whole, with the chief one last for a client that keeps only one") {
    world::Catalogue catalogue = sample::catalogue();
    catalogue.models[0].sounds = {};
    catalogue.models[0].sounds[index_of(world::SoundCue::attack)] = {{world::Wave::saw,
                                                                      1,
                                                                      2,
                                                                      3,
                                                                      {4},
                                                                      {5},
                                                                      6,
                                                                      7,
                                                                      {8},
                                                                      {9},
                                                                      world::Filter::oo,
                                                                      10,
                                                                      11,
                                                                      {12},
                                                                      {13},
                                                                      14,
                                                                      {15},
                                                                      16,
                                                                      {17},
                                                                      {18},
                                                                      {19}},
                                                                     {world::Wave::noise}};
    const Bytes bytes = encode(catalogue);
    CHECK(*decode_catalogue(bytes) == catalogue);
    const auto* sounds = flatbuffers::GetRoot<proto::Catalogue>(bytes.data())->models()->Get(0)->sounds();
    CHECK(sounds->Get(sounds->size() - 1)->wave() == proto::Wave::saw);
}

TEST_CASE("a new catalogue may begin before the last one ended") {
    CatalogueAssembler assembler;
    REQUIRE(assembler.add(pieces_of(with_map_of(200)).front()));
    CHECK(*assembler.add(pieces_of(sample::catalogue()).front()) == sample::catalogue());
}

TEST_CASE("a compressed catalogue is much smaller, and arrives the same unless its size or frame is wrong") {
    const world::Catalogue catalogue = with_map_of(200);
    const std::vector<Bytes> messages = compressed_catalogue_messages(catalogue);
    REQUIRE(messages.size() == 1);
    CHECK(pieces_of(catalogue).size() > 4);
    auto piece = from_server<CataloguePiece>(messages.front());
    CHECK(*CatalogueAssembler().add(piece) == catalogue);

    SUBCASE("too small") {
        --piece.plain_size;
    }
    SUBCASE("too large") {
        ++piece.plain_size;
    }
    SUBCASE("no frame") {
        piece.bytes.front() ^= 1U;
    }
    CHECK(contains(error_of(CatalogueAssembler().add(piece)), "does not unpack"));
    piece.plain_size = UINT32_MAX;
    CHECK(contains(error_of(decode_server_message(encode(piece))), "too long"));
}

TEST_CASE("a patch costs only what has changed, however large the catalogue, and needs the one before it") {
    world::Catalogue before = with_map_of(world::max_map_size);
    Random random{1};
    for (int tile = 0; tile < 200'000; ++tile) {
        before.map.set({random.below(world::max_map_size), random.below(world::max_map_size)},
                       world::Tile::wall);
    }
    world::Catalogue after = before;
    ++after.epoch;
    after.land_name = "Another land";
    CHECK(compressed_catalogue_messages(after).size() > 10);
    const std::vector<Bytes> patch = compressed_pieces_of(encode(after), encode(before));
    REQUIRE(patch.size() == 1);
    const auto piece = from_server<CataloguePiece>(patch.front());

    CatalogueAssembler assembler;
    CHECK(contains(error_of(assembler.add(piece)), "a patch on one that never came"));
    for (const CataloguePiece& earlier : pieces_of(before)) {
        REQUIRE(assembler.add(earlier));
    }
    CHECK(*assembler.add(piece) == after);
    world::Catalogue missed = after;
    missed.map.set({500, 500}, world::Tile::home);
    world::Catalogue next = missed;
    ++next.epoch;
    const Bytes on_missed = compressed_pieces_of(encode(next), encode(missed)).at(0);
    CHECK(contains(error_of(assembler.add(from_server<CataloguePiece>(on_missed))), "does not fit"));
    REQUIRE(assembler.add(pieces_of(before).front()));
    CHECK(contains(error_of(assembler.add(piece)), "a patch on one that never came"));
}

TEST_CASE("a piece that is out of order or claims too much is refused") {
    CHECK(contains(error_of(CatalogueAssembler().add(pieces_of(with_map_of(200))[1])), "out of order"));
    CHECK(contains(error_of(decode_server_message(encode(CataloguePiece{0, UINT32_MAX, {1}}))), "too long"));
    CHECK(contains(error_of(decode_server_message(encode(CataloguePiece{UINT32_MAX, 8, {1}}))), "beyond"));
}

TEST_CASE("an unknown tile is a wall") {
    world::Catalogue catalogue = sample::catalogue();
    catalogue.map.set({5, 5}, world::Tile::floor);
    // A map holds only the tiles that exist, so the unknown one is written into the bytes.
    Bytes bytes = encode(catalogue);
    const std::uint8_t* const tiles =
        flatbuffers::GetRoot<proto::Catalogue>(bytes.data())->map()->tiles()->Data();
    bytes.at(tiles - bytes.data() + std::ptrdiff_t{5} * catalogue.map.width() + 5) = 77;
    CHECK(decode_catalogue(bytes)->map.at({5, 5}) == world::Tile::wall);
}

TEST_CASE("a catalogue with a bad index or figure is refused") {
    world::Catalogue catalogue = sample::catalogue();
    SUBCASE("an archetype's model") {
        catalogue.archetypes[0].model = 2;
    }
    SUBCASE("a prop's model") {
        catalogue.props[0].model = 2;
    }
    SUBCASE("the box model") {
        catalogue.box_model = 2;
    }
    SUBCASE("a part's clip") {
        catalogue.models[0].look[0].only_in = {world::ClipId{2}};
    }
    SUBCASE("a clip of no length") {
        catalogue.models[0].clips[0].length = {};
    }
    SUBCASE("an hour of sound") {
        catalogue.models[0].sounds[0] = {world::Sound{.milliseconds = 3'600'000}};
    }
    SUBCASE("players' techniques") {
        catalogue.player_techniques = 2;
    }
    SUBCASE("a gate") {
        catalogue.rooms[0].gates.push_back({40, 0});
    }
    SUBCASE("no map") {
        catalogue.map = {};
    }
    SUBCASE("no health") {
        catalogue.player.hp = 0;
    }
    SUBCASE("a body") {
        catalogue.archetypes[0].half_size = -1;
    }
    CHECK(contains(error_of(decode_catalogue(encode(catalogue))), "bad catalogue: "));
}

TEST_CASE("a damaged catalogue is refused, or has every index in range") {
    world::Catalogue small = with_map_of(2);
    small.rooms[0].gates = {{1, 1}};
    const Bytes whole = encode(small);
    Random random{2};
    int refused = 0;
    for (int round = 0; round < 2000; ++round) {
        Bytes bytes = whole;
        const std::int32_t at = random.below(std::ssize(bytes));
        bytes[at] = static_cast<std::uint8_t>(random.below(256));
        if (const Result<world::Catalogue> catalogue = decode_catalogue(bytes)) {
            CHECK(catalogue->box_model < catalogue->models.size());
            CHECK(std::ssize(catalogue->map.tiles()) ==
                  std::int64_t{catalogue->map.width()} * catalogue->map.height());
        } else {
            ++refused;
        }
    }
    CHECK(refused > 500);
}

} // namespace
} // namespace skerry::replica::test
