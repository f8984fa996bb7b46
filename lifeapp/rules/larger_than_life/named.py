"""The Larger than Life rules that have names, most of them from MCell."""

#: Name, spelling and description.
NAMED = (
    (
        "Bosco's Rule",
        "R5,C0,M1,S34..58,B34..45,NM",
        "Chaotic, at range 5: soups break up into rings that crawl, called bugs.",
    ),
    (
        "Bugsmovie",
        "R10,C0,M1,S123..212,B123..170,NM",
        "Chaotic, at range 10: much like Bosco's Rule, with bugs twice the size.",
    ),
    (
        "Globe",
        "R8,C0,M0,S163..223,B74..252,NM",
        "Exploding, at range 8: a large patch swells into a mottled disc.",
    ),
    (
        "Gnarl V",
        "R1,C0,M1,S1..1,B1..1,NN",
        "Exploding: over four neighbours, a few cells grow into a knotted diamond.",
    ),
    (
        "Majority R4",
        "R4,C0,M1,S41..81,B41..81,NM",
        "Stable, at range 4: each cell follows most of those around it, so soups set into blobs.",
    ),
    (
        "Majorly",
        "R7,C0,M1,S113..225,B113..225,NM",
        "Stable, at range 7: like Majority R4, with larger and smoother blobs.",
    ),
    (
        "ModernArt",
        "R10,C255,M1,S2..3,B3..3,NM",
        "Exploding, at range 10: sparks leave blocks of colour that fade through 255 states.",
    ),
    (
        "Waffle",
        "R7,C0,M1,S100..200,B75..170,NM",
        "Exploding, at range 7: a disc grows outwards and fills with a lattice.",
    ),
)
