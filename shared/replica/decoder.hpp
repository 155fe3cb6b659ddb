#pragma once

#include "shared/replica/messages.hpp"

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

    /// The bytes may be anything. A page comes out plain, however it was sent. One that comes too late to
    /// find its baselines says nothing of the parts that needed them.
    Result<ServerMessage> decode(ByteView bytes);

    /// For the next Inputs. Each is given twice, in case one message is lost.
    std::vector<Acknowledgement> take_acknowledgements();
    /// Likewise. Absent until a page has come.
    const std::optional<Receipt>& receipt() const;

    /// Messages that let a new decoder, once it has had the catalogue, carry on from here as this one would.
    /// Each decodes to `Unknown`, so they show nothing.
    std::vector<Bytes> primer() const;

private:
    class Impl;
    std::unique_ptr<Impl> impl_;
};

} // namespace skerry::replica
