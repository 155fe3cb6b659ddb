#pragma once

#include "shared/net/connection.hpp"
#include "shared/replica/board/changes.hpp"
#include "shared/replica/catalogue/codec.hpp"
#include "shared/replica/snapshot/receiver.hpp"

namespace skerry::test {

/// A scripted client for tests. It keeps all that the server sends, and sends only what the test says.
class Guest {
public:
    Guest(net::JoinRequest request, core::Time now) : connection(std::move(request), now) {}

    void poll(core::Time now);
    void send(ByteView message) { connection.send(net::Channel::reliable, message); }
    void ask(world::RequestKind kind, std::uint16_t index = 0) {
        send(replica::encode(world::Request{kind, catalogue().epoch, index}));
    }
    /// Sends these as the client's next inputs.
    void play(const std::vector<world::Input>& inputs);

    const world::Catalogue& catalogue() const { return *snapshots_->catalogue(); }
    const replica::State& state() const { return snapshots_->state(); }
    /// Returns an empty board until one has come for the catalogue.
    world::Board board() const { return boards_.board().value_or(world::Board{}); }
    /// Returns null while that character is not in the world.
    const replica::Player* player(Seat seat) const;
    const replica::Player* me() const { return welcomes.empty() ? nullptr : player(welcomes.back().seat); }
    bool caught_up() const { return applied_input == sent_inputs; }
    bool saw(world::EventType type) const;
    bool was_told(std::string_view text) const;

    net::Connection connection;
    bool silent = false; ///< While set it is not polled, like a frozen process.
    std::vector<replica::Welcome> welcomes;
    replica::Roster roster;
    std::vector<replica::Chat> chat;
    std::vector<replica::Inspection> inspections;
    std::vector<world::Event> events;
    std::size_t board_parts = 0;
    std::uint32_t sent_inputs = 0;
    std::uint32_t applied_input = 0;

private:
    static void take(const replica::Unknown& unknown);
    void take(const replica::Welcome& welcome) { welcomes.push_back(welcome); }
    void take(const replica::Roster& members) { roster = members; }
    void take(const replica::Chat& line) { chat.push_back(line); }
    void take(const replica::Inspection& inspection) { inspections.push_back(inspection); }
    void take(const replica::CataloguePiece& piece);
    void take(const replica::BoardPart& part);
    void take(const replica::Page& page);

    replica::CatalogueAssembler assembler_;
    replica::BoardAssembler boards_;
    std::optional<replica::SnapshotReceiver> snapshots_;
    std::vector<replica::Page> early_pages_; ///< They wait for their catalogue, as in a real client.
};

} // namespace skerry::test
