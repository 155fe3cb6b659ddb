#pragma once

#include "shared/net/enet.hpp"
#include "shared/net/wire.hpp"

#include <array>
#include <cstring>
#include <optional>

namespace skerry::net {

struct EnetCommand {
    ENetProtocol fields{}; ///< In the network's byte order.
    ByteView bytes;        ///< All of it as it lies in the datagram, with its data.

    int kind() const { return fields.header.command & ENET_PROTOCOL_COMMAND_MASK; }
    std::uint16_t sequence() const { return ENET_NET_TO_HOST_16(fields.header.reliableSequenceNumber); }
};

/// A datagram that has arrived, seen before ENet sees it. It can be amended where it lies.
class EnetDatagram {
public:
    /// Absent unless all of it is laid out as ENet would send it. ENet itself would act on the first commands
    /// of one that was cut short, and on hundreds in one.
    static std::optional<EnetDatagram> parse(std::span<std::uint8_t> bytes);

    /// The header less its flags: the session's 2 bits, and below them 12 that name the receiver's peer.
    std::uint16_t recipient() const;
    void readdress(std::uint16_t peer);
    std::span<const EnetCommand> commands() const { return std::span(commands_).first(count_); }

    /// Takes out the commands that are not wanted, and gives the datagram's new size. It is the last thing
    /// that can be done with this object.
    template <typename Predicate>
    std::size_t keep_only(const Predicate& wanted) {
        std::size_t size = header_size_;
        for (const EnetCommand& command : commands()) {
            if (wanted(command)) {
                std::memmove(&bytes_[size], command.bytes.data(), command.bytes.size());
                size += command.bytes.size();
            }
        }
        return size;
    }

private:
    std::span<std::uint8_t> bytes_;
    std::size_t header_size_ = 0;
    std::array<EnetCommand, ENET_PROTOCOL_MAXIMUM_PACKET_COMMANDS> commands_;
    std::size_t count_ = 0;
};

} // namespace skerry::net
