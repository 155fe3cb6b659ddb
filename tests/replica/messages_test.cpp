#include "proto/client_message_generated.h"
#include "proto/server_message_generated.h"
#include "shared/core/random.hpp"
#include "shared/replica/snapshot/page_codec.hpp"
#include "shared/text/text.hpp"
#include "tests/replica/decoding.hpp"
#include "tests/support/process.hpp"

namespace skerry::replica::test {
namespace {

using skerry::test::contains;

/// Overwrites one scalar field, as a later or a hostile sender might have written it.
template <typename Scalar>
void overwrite(Bytes& bytes, const void* table, flatbuffers::voffset_t field, Scalar value) {
    const std::uint8_t* address = static_cast<const flatbuffers::Table*>(table)->GetAddressOf(field);
    REQUIRE(address != nullptr);
    flatbuffers::WriteScalar(&bytes[address - bytes.data()], value);
}

const proto::Page* wire_page(const Bytes& bytes) {
    return proto::GetServerMessage(bytes.data())->body_as_Page();
}

std::string refusal_of(const State& state, const std::vector<world::Event>& events = {}) {
    const Result<ServerMessage> message = decode_server_message(page_of(state, events));
    return message ? error_of(receiver_for().receive(std::get<Page>(*message))) : error_of(message);
}

TEST_CASE("every message decodes to what was encoded") {
    CHECK(from_server<Welcome>(encode(sample::welcome())) == sample::welcome());
    CHECK(from_server<Roster>(encode(sample::roster())) == sample::roster());
    CHECK(from_server<Chat>(encode(sample::chat())) == sample::chat());
    CHECK(from_server<Chat>(encode(Chat{.text = "notice"})) == Chat{.text = "notice"});
    CHECK(from_server<Inspection>(encode(sample::inspection())) == sample::inspection());
    const Inspection noted{.notes = {"overlay swift: it was made with it", "trigger split, on death: armed"}};
    CHECK(from_server<Inspection>(encode(noted)) == noted);
    CHECK(from_client<Inputs>(encode(sample::inputs())) == sample::inputs());
    CHECK(from_client<Say>(encode(sample::say())) == sample::say());
    CHECK(from_client<Inspect>(encode(sample::inspect())) == sample::inspect());
}

TEST_CASE("the largest honest messages are within their limits") {
    std::string longest;
    for (std::size_t i = 0; i < text::max_chat_length; ++i) {
        longest += "🦀";
    }
    CHECK(from_client<Say>(encode(Say{longest})).text == longest);

    const Inputs most{1, std::vector(max_inputs_per_message, sample::inputs().inputs.front()),
                      std::vector(max_acknowledgements_per_message, Acknowledgement{{1000}, 4, 32})};
    CHECK(from_client<Inputs>(encode(most)) == most);

    Roster full;
    for (std::size_t seat = 0; seat < core::max_seats; ++seat) {
        full.members.push_back({static_cast<Seat>(seat), text::plain_name(longest), true});
    }
    CHECK(from_server<Roster>(encode(full)) == full);
}

TEST_CASE("an inspection too long for a message keeps its first behaviors") {
    Inspection inspection = sample::inspection();
    inspection.behaviors.resize(2000, {.name = "later", .why = std::string(100, 'w')});
    const auto shown = from_server<Inspection>(encode(inspection));
    CHECK(shown.behaviors.size() > 50);
    CHECK(shown.behaviors.front() == inspection.behaviors.front());
}

TEST_CASE("a message decodes at any alignment") {
    const Bytes page = page_of(sample::state());
    for (std::size_t shift = 1; shift < 8; ++shift) {
        Bytes shifted(shift);
        shifted.insert(shifted.end(), page.begin(), page.end());
        CHECK(from_server<Page>(ByteView(shifted).subspan(shift)) == from_server<Page>(page));
    }
}

TEST_CASE("text comes out plain and within its limit") {
    CHECK(from_server<Chat>(encode(Chat{.text = "a\x1b[2J\nb\xff"})).text ==
          text::plain_text("a\x1b[2J\nb\xff", text::max_chat_length));
    CHECK(from_client<Say>(encode(Say{std::string(900, 'x')})).text.size() == text::max_chat_length);
}

TEST_CASE("a kind of message from a later release is ignored, but one with no body is refused") {
    const auto server_message = [](proto::ServerBody kind, bool with_body) {
        Builder builder;
        const Offset<void> body = with_body ? proto::CreateWelcome(builder).Union() : 0;
        return finish(builder, proto::CreateServerMessage(builder, kind, body));
    };
    const auto client_message = [](proto::ClientBody kind, bool with_body) {
        Builder builder;
        const Offset<void> body = with_body ? proto::CreateInspect(builder).Union() : 0;
        return finish(builder, proto::CreateClientMessage(builder, kind, body));
    };
    CHECK(from_server<Unknown>(server_message(proto::ServerBody{200}, true)) == Unknown{});
    CHECK(from_client<Unknown>(client_message(proto::ClientBody{200}, true)) == Unknown{});
    CHECK(
        contains(error_of(decode_server_message(server_message(proto::ServerBody::Page, false))), "no body"));
    CHECK(
        contains(error_of(decode_server_message(server_message(proto::ServerBody::NONE, true))), "no body"));
    CHECK(contains(error_of(decode_client_message(client_message(proto::ClientBody::Inputs, false))),
                   "no body"));
}

TEST_CASE("an unknown shape becomes its bounding circle") {
    Bytes bytes = page_of(sample::state());
    overwrite(bytes, wire_page(bytes)->telegraphs()->items()->Get(0)->shape(), proto::Shape::VT_KIND,
              std::uint8_t{9});
    CHECK(from_server<Page>(bytes).telegraphs->items[0].shape ==
          world::Shape{.origin = sample::arc().origin, .reach = bounding_radius(sample::arc())});
}

TEST_CASE("no unknown enumerator or status leaves the decoder") {
    State state = sample::state();
    state.enemies[0].net.phase = world::Phase{200};
    state.enemies[0].net.tint = world::Status{200};
    state.enemies[0].net.statuses.bits = 0x8001;
    state.players[0].stance = world::Stance{200};
    state.telegraphs[0].element = world::Element{200};
    state.drops[0].kind = world::DropKind{200};
    state.rooms[0] = RoomState{200};
    const auto page = from_server<Page>(page_of(state));
    const EnemyNet& net = page.blocks.back().items[0].net;
    CHECK(net.phase == world::Phase::guard);
    CHECK(net.tint == world::Status::burn);
    CHECK(net.statuses.bits == 1);
    CHECK(page.players->items[0].stance == world::Stance::standing);
    CHECK(page.telegraphs->items[0].element == world::Element::none);
    CHECK(page.drops->items[0].kind == world::DropKind::haul);
    CHECK(page.rooms.values[0] == RoomState::waiting);
}

TEST_CASE("an unknown event is ignored, and those beside it are kept") {
    const auto page =
        from_server<Page>(page_of(sample::state(), {{.type = world::EventType{200}},
                                                    {.type = world::EventType::status, .detail = 99},
                                                    sample::event()}));
    REQUIRE(page.events.size() == 1);
    CHECK(page.events[0].event == sample::event());
}

TEST_CASE("a page that names what the catalogue lacks is refused") {
    State state = sample::state();
    std::vector<world::Event> events;
    SUBCASE("archetype") {
        state.enemies[0].net.archetype = world::Archetype{2};
    }
    SUBCASE("clip") {
        state.enemies[0].net.clip = world::ClipId{2};
    }
    SUBCASE("technique") {
        state.projectiles[0].technique = world::TechniqueId{1};
    }
    SUBCASE("prop") {
        state.prop_hits_left.push_back(1);
    }
    SUBCASE("room") {
        state.rooms.push_back({});
    }
    SUBCASE("an event's prop") {
        events = {{.type = world::EventType::harvested, .detail = 2}};
    }
    SUBCASE("an event's room") {
        events = {{.type = world::EventType::wave, .detail = 1}};
    }
    SUBCASE("an event's technique") {
        events = {{.type = world::EventType::cast, .detail = 1}};
    }
    CHECK(contains(refusal_of(state, events), "that the catalogue lacks"));
}

TEST_CASE("a page with a figure that is unsafe to compute with is refused") {
    State state = sample::state();
    SUBCASE("seat") {
        state.players[0].seat = Seat{64};
    }
    SUBCASE("place") {
        state.players[0].motion.at.x = INT32_MAX;
    }
    SUBCASE("speed") {
        state.players[0].ability.speed = {-1};
    }
    SUBCASE("timer") {
        state.players[0].motion.dodge_left = {INT32_MIN};
    }
    SUBCASE("sweep") {
        state.telegraphs[0].shape.travel = 100'000'000;
    }
    SUBCASE("tick") {
        state.tick = {-1};
    }
    SUBCASE("a share's seat") {
        state.docking.last_shares->front().seat = Seat{255};
    }
    CHECK(contains(refusal_of(state), "out of range"));
}

TEST_CASE("a page that contradicts itself is refused") {
    Bytes bytes = page_of(sample::state());
    const proto::Page* page = wire_page(bytes);
    std::string why;
    SUBCASE("more live slots than enemies") {
        overwrite(bytes, page->blocks()->Get(1), proto::Block::VT_LIVE, 0b111U);
        why = "do not match its live slots";
    }
    SUBCASE("a block beyond the last") {
        overwrite(bytes, page, proto::Page::VT_BLOCK_COUNT, std::uint16_t{1});
        why = "beyond the last";
    }
    SUBCASE("a telegraph that ends before it hits") {
        overwrite(bytes, page->telegraphs()->items()->Get(0), proto::Telegraph::VT_ENDS, 1);
        why = "out of order";
    }
    SUBCASE("one drop twice") {
        State state = sample::state();
        state.drops.push_back(state.drops.front());
        bytes = page_of(state);
        why = "out of order";
    }
    CHECK(contains(error_of(decode_server_message(bytes)), why));
}

TEST_CASE("a client message past a limit is refused") {
    CHECK(contains(error_of(decode_client_message(encode(Say{std::string(1024, 'x')}))), "too long"));
    CHECK(contains(error_of(decode_client_message(encode(Inputs{1, std::vector<world::Input>(17)}))),
                   "too many inputs"));
    CHECK(contains(error_of(decode_client_message(encode(Inputs{1, {}, std::vector<Acknowledgement>(49)}))),
                   "too many acknowledgements"));
    for (const std::uint32_t first : {0U, UINT32_MAX}) {
        CHECK(contains(error_of(decode_client_message(encode(Inputs{first, {{}}}))), "sequence number"));
    }
}

TEST_CASE("a small message cannot unfold into a large one") {
    Builder builder;
    const auto verdict = proto::CreateBehaviorVerdictDirect(builder, std::string(400, 'n').c_str());
    const proto::Vec2 post;
    const std::vector behaviors(3000, verdict);
    const auto body =
        proto::CreateInspectionDirect(builder, 1, 1, {}, 1, 1, 0, 0, &post, 0, 0, nullptr, &behaviors);
    const Bytes bytes =
        finish(builder, proto::CreateServerMessage(builder, proto::ServerBody::Inspection, body.Union()));
    CHECK(contains(error_of(decode_server_message(bytes)), "unfolds"));
}

TEST_CASE("a cut or damaged page is refused or harmless") {
    const Bytes whole = page_of(sample::state(), {sample::event()});
    for (std::size_t size = 0; size + 8 < whole.size(); ++size) {
        CHECK_FALSE(decode_server_message(ByteView(whole).first(size)));
    }
    Random random{1};
    int applied = 0;
    for (int round = 0; round < 3000; ++round) {
        Bytes bytes = whole;
        for (int flips = 1 + random.below(3); flips > 0; --flips) {
            const std::int32_t at = random.below(std::ssize(bytes));
            bytes[at] = static_cast<std::uint8_t>(random.below(256));
        }
        const Result<ServerMessage> message = decode_server_message(bytes);
        SnapshotReceiver receiver = receiver_for();
        if (message && std::holds_alternative<Page>(*message) && receiver.receive(std::get<Page>(*message))) {
            applied += static_cast<int>(receiver.advance_to({INT32_MAX}).size());
            for (const Enemy& enemy : receiver.state().enemies) {
                CHECK(index_of(enemy.net.archetype) < receiver.catalogue()->archetypes.size());
            }
        }
    }
    CHECK(applied > 100);
}

} // namespace
} // namespace skerry::replica::test
