#pragma once

#include "shared/replica/messages/messages.hpp"

#include <memory>

namespace skerry::replica {

/// Decodes one connection's messages from the server, in the order of their arrival. It follows the
/// catalogue, and remembers the pages that later ones may build on.
class Decoder {
public:
    Decoder();
    ~Decoder();
    Decoder(Decoder&& other) noexcept;
    Decoder& operator=(Decoder&& other) noexcept;

    /// Decodes untrusted bytes. A packed page comes out unpacked. If a page arrives after its baselines have
    /// been forgotten, the parts that needed them are left out.
    Result<ServerMessage> decode(ByteView bytes);

    /// Gives the acknowledgements for the next Inputs. Each is given twice, in case one message is lost.
    std::vector<Acknowledgement> take_acknowledgements();
    /// Gives the receipt for the next Inputs, or nothing until a page has arrived.
    const std::optional<Receipt>& receipt() const;

    /// Messages that let a new decoder, once it has had the catalogue, carry on from here as this one would.
    /// Each decodes to `Unknown`, so they show nothing.
    std::vector<Bytes> primer() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::replica
