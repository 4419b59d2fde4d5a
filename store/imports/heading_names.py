"""The known headings, with commas between. Case, accents, spaces and punctuation do not count.

A field has one or more ranks of names, best first. Two columns of the best rank that is there compete.
"""

_NAME = """
    name, names, full name, first and last name, first name and last name, first name last name, last name first name,
    name and surname, name surname, surname name, surname first name, surname and first name, last first, first last,
    navn, namn, fullt navn, fulde navn, fullständigt namn, for og etternavn, fornavn og etternavn, for og efternavn,
    för och efternamn, member name, spillernavn, spelarnamn, nimi, nafn, spielername, vor und nachname, name vorname,
    vorname name, nachname vorname, vollständiger name, naam, nom, nom complet, nom prénom, nom et prénom, nombre,
    nombre completo, nombre y apellidos, apellidos y nombre, nome, nome completo, nome e cognome, cognome e nome,
    nominativo, nume, nume și prenume, nazwisko, nazwisko imię, imię i nazwisko, nazwisko i imię, jméno, příjmení jméno,
    jméno a příjmení, meno, ime, ime i prezime, prezime i ime, név, vardas, vardas pavardė, pavardė vardas, isim,
    ad soyad, adı soyadı, nama, tên, họ và tên, họ tên, имя, фио, фамилия имя, ім'я, піб, име, όνομα, ονοματεπώνυμο,
    անուն, الاسم, اسم, 姓名, 名前, 氏名
"""
#: A heading for the name, or a word beside one: "Player", "Player's name".
PERSON = """
    pupil, student, elev, schüler, leerling,
    player, participant, entrant, competitor, spiller, spelare, spieler, speler, pelaaja, deltaker, deltager, deltagare,
    teilnehmer, deelnemer, joueur, jugador, jogador, giocatore, jucător, zawodnik, hráč, igrač, játékos, oyuncu, игрок,
    участник, гравець
"""
_FIRST = """
    first, first name, first names, given name, given names, forename, forenames, christian name, fornavn, förnamn,
    vorname, etunimi, voornaam, prénom, primeiro nome, prenume, imię, křestní jméno, keresztnév
"""
_LAST = """
    last, last name, surname, family name, etternavn, efternavn, efternamn, nachname, familienname, sukunimi, eftirnafn,
    achternaam, nom de famille, apellido, apellidos, cognom, cognoms, sobrenome, apelido, cognome, příjmení, priezvisko,
    prezime, priimek, vezetéknév, pavardė, soyad, soyadı, soyisim, фамилия, прізвище, презиме, επώνυμο, ազգանուն
"""

_RATING = """
    rating, ratings, elo, rtg, rtng, elo rating, rating elo, ratingtall, ratingtal, rankingtall, rankingtal, wertung,
    twz, wertungszahl, elozahl, vahvuusluku, classement elo, reitingas, rejting, értékszám, рейтинг, рейт, рейтинґ,
    рејтинг, эло, ело, βαθμός, վարկանիշ, التصنيف, تصنيف, 等级分, レーティング
"""


def _ratings(kinds: str) -> str:
    """Each word for a rating, with each of these before it or after it."""
    return ",".join(f"{kind} {word},{word} {kind}" for kind in kinds.split(",") for word in _RATING.split(","))


_FIDE = "fide, fide standard, fide std, int, international, internasjonal, i, межд, міжн"
_NATIONAL = "nat, national, nasjonal, nacional, nac, naz, n, local, club, klubb, uscf, ecf, nsf, ssf, dsu, knsb, нац"

#: The key of a rating list -> the headings of its ratings. Where the first gives no rating, the next is tried.
RATINGS = {
    "": f"{_RATING}, {_ratings('standard, std, classical, chess, backgammon')}",
    "fide_rating": f"{_ratings(_FIDE)}, fide",
    "national_rating": f"{_ratings(_NATIONAL)}, dwz, nwz, selo, ukd, rat",
    "rapid_rating": _ratings("rapid, fide rapid, hurtig, snabb"),
    "blitz_rating": _ratings("blitz, fide blitz, lyn, blixt"),
    # In the Nordic languages this heads ratings. In English it heads places, which do not fit.
    "ranking": "ranking",
}

ENTRY_LIST = {
    "name": [f"{_NAME}, {PERSON}, players"],
    "first": [_FIRST],
    "middle": ["middle name, middle names, middle initial, mellomnavn, mellemnavn, mellannamn, zweiter vorname"],
    "last": [_LAST],
    "rating": list(RATINGS.values()),
    "born": [
        """born, birth, birthday, birth date, date of birth, dob, b day, geburt, geburtsdatum, geburtstag, født, född,
        fødselsdato, födelsedatum, syntymäaika, geboren, geboortedatum, date de naissance, né le, fecha de nacimiento,
        nacimiento, data de nascimento, nascimento, data di nascita, data urodzenia, datum narození, дата рождения""",
        """birth year, year of birth, year born, yob, geburtsjahr, jahrgang, fødselsår, födelseår, syntymävuosi,
        geboortejaar, année de naissance, año de nacimiento, ano de nascimento, rok urodzenia, rok narození,
        год рождения""",
    ],
    "sex": [
        """sex, gender, kjønn, køn, kön, geschlecht, sukupuoli, geslacht, sexe, sexo, sesso, płeć, pohlaví, pohlavie,
        spol, s, m f, m w, m v, cinsiyet, пол, стать, φύλο, 性别"""
    ],
    "title": ["title, fide title, tit, titel, tittel, titre, título, titolo, titlu, tytuł, titul, titula, звание"],
    "federation": [
        "fed, federation, fide federation, föderation, federación, federação, federazione, federacja, фед, федерация",
        "country, land, nation, nasjon, maa, pays, país, paese, kraj, země, ülke, страна",
    ],
    "fide_id": [
        """fide id, id fide, fide ident, fide no, fide nr, fide number, fide code, fide nummer, fide id number,
        code fide, código fide, codice fide, kod fide, код fide, fide код"""
    ],
    "national_id": [
        """national id, id national, nat id, id nat, national no, national number, ecf code, ecf id, uscf id, knsb id,
        knsb nr, relatienummer, identnr, ident number, pnr, dsu nr, dsu id, nsf id, ssf id, code ffe, nr ffe, id feda"""
    ],
    "k": ["k, k factor, k faktor, fide k"],
    "club": [
        """club, club name, club city, club town, chess club, klubb, klubb sted, klubb ort, klub, klub by, klub miasto,
        klub místo, klub grad, verein, verein ort, seura, félag, vereniging, club ville, club ciudad, clube,
        clube cidade, circolo, club città, kulüp, kulüp şehir, клуб, клуб город, клуб місто, σύλλογος""",
        "school, school name, skole, skola, schule, koulu, école, escuela, escola, scuola, szkoła, škola, школа",
    ],
    "team": [
        """team, team name, lag, lagnavn, lagnamn, hold, mannschaft, joukkue, ploeg, équipe, equipo, equipa, equipe,
        squadra, drużyna, družstvo, csapat, takım, команда"""
    ],
    "board": [
        "board, board no, board number, bo, bd, br, éch, bord, bræt, brett, échiquier, tablero, scacchiera, доска"
    ],
    "section": [
        """section, division, seksjon, divisjon, sektion, divisie, sectie, sección, secció, seção, secção, divisão,
        sezione, divisione, sekcja, sekce, секция, дивизион"""
    ],
    "bye": ["bye, byes, bye round, bye rounds, half bye, half byes, half point bye, half point byes, ½ point bye"],
    "absent": ["absent, absent rounds, zero bye, zero point bye, zero point byes"],
    "full_bye": ["full bye, full point bye, full point byes"],
    "tempo": ["tempo, tidsformat, tempo wish, tempo preference, preferred tempo, ønsket tempo, önskat tempo"],
    "chess960": [
        "chess960, 960, play chess960, chess960 wish, sjakk960, schack960, schach960, fischer, fischer random"
        ", fischersjakk, fischerschack"
    ],
    "fee": [
        """fee, entry fee, price, amount due, avgift, startavgift, startkontingent, kontingent, indskud, startgeld,
        inschrijfgeld, osallistumismaksu, inscripción, cuota, wpisowe, взнос"""
    ],
    "paid": [
        """paid, fee paid, amount paid, payment, has paid, payment status, betalt, betald, bezahlt, betaald, maksettu,
        payé, pagado, pago, pagato, оплачено"""
    ],
    "side_pool": ["side pool, side pools, sidepot, side pot, sidepott, optional side pool"],
    "labels": ["label, labels", "category, kategori, kategorie"],
    "number": [
        """member no, member nr, member id, member number, membership no, membership number, medlemsnummer, medlemsnr,
        mitgliedsnummer, mitgliedsnr, lidnummer, jäsennumero, numéro de membre, numéro d'adhérent, número de socio,
        numero tessera, numer członkowski, členské číslo, üye no, членский номер"""
    ],
    "email": [
        """email, mail, email address, e post, e postadresse, e postadress, email adresse, emailadres, mailadresse,
        sähköposti, netfang, courriel, adresse email, correo, correo electrónico, e posta, почта, эл почта"""
    ],
    "phone": [
        """mobile, mobile number, mobile phone, cell, cell phone, mobil, mobilnummer, mobilnr, mobiel, handy, portable,
        móvil, celular, telemóvel, cellulare""",
        """phone, phone number, phone no, telephone, telephone number, tel, tlf, telefon, telefonnummer, telefoon,
        telefoonnummer, puhelin, sími, teléfono, telefone, телефон, τηλέφωνο""",
    ],
    "since": [
        """since, member since, member from, joined, date joined, join date, medlem siden, medlem fra, innmeldt,
        indmeldt, medlem sedan, inträde, mitglied seit, eintritt, eintrittsdatum, lid sinds, liittynyt, membre depuis,
        date d'adhésion, socio desde, fecha de alta, socio dal, członek od, člen od, дата вступления"""
    ],
    "until": [
        """until, member until, left, date left, medlem til, utmeldt, udmeldt, medlem till, utträde, mitglied bis,
        austritt, austrittsdatum, lid tot, eronnut, membre jusqu'au, socio hasta, fecha de baja, socio fino al,
        członek do, člen do, дата выхода"""
    ],
    # Only headings under which "no" is the opt-out. Under "Opt out", it would be the opposite.
    "public": [
        """public, named on the web, publish name, show on website, name on website, offentlig, vis på nett,
        visa på webben, öffentlich, name veröffentlichen,
        veröffentlichung, openbaar, nom public, público, публиковать имя"""
    ],
    "paid_until": [
        """paid until, paid to, paid up to, paid through, dues paid until, expires, expiry, expiry date, betalt til,
        betald till, betalt till, bezahlt bis, beitrag bis, beitrag bezahlt bis,
        betaald tot, maksettu asti, payé jusqu'au, pagado hasta,
        pago até, pagato fino al, opłacone do, zaplaceno do, оплачено до"""
    ],
}

#: Headings of a row's number, or of an id that they do not name.
NUMBER = "no, nr, n, num, number, id, ident, member"
#: Columns of numbers that are known not to be ratings, and of words that are known not to be names.
OTHER = """
    sno, start no, snr, rk, rank, rang, place, pos, seed, klubnr, amount, pts, points, score, performance, rp, table,
    comment, comments, notes, status, timestamp
"""
#: A heading with one of these is read only as an e-mail address or a phone number, for a member list.
CONTACT = (
    r"\be? ?mail|\be ?post|phone|\btel(e?f|\b)|mobil|\btlf|add?res|post ?(al )?(code|n)|\b(zip|plz)\b|street|strasse"
)
#: Words that forms put around a heading: "What is your full name?".
FILLER = """
    what, which, is, your, the, of, s, please, enter, choose, do, would, you, want, like, prefer, to, current, ditt,
    din, dein, ihr, der, des
"""
#: What makes a remark in brackets an instruction, as in "Rating (leave blank if none)", and not part of the heading.
INSTRUCTION = r"\b(if|optional|required|blank|please|e g|yes|ja|yyyy|first|last|surname|m [fw]|hvis|om|falls)\b|^[0-9]"

#: In a log, each of these may stand beside a heading of a list: "Winner", "Winner's last name".
SIDES = {
    "winner": """winner, won, won by, vinner, vinder, vinnare, sieger, gewinner, voittaja, winnaar, gagnant, vainqueur,
        ganador, vencedor, vincitore, zwycięzca, vítěz, победитель""",
    "loser": """loser, lost, lost by, taper, taber, förlorare, verlierer, häviäjä, verliezer, perdant, perdedor,
        perdente, przegrany, poražený, проигравший""",
    "white": """white, hvit, hvid, vit, weiß, valkea, wit, blancs, blanc, blancas, brancas, bianco, białe, bílý, biely,
        beyaz, белые""",
    "black": """black, svart, sort, schwarz, musta, zwart, noirs, noir, negras, pretas, nero, czarne, černý, čierny,
        siyah, чёрные""",
}
DATE = [
    "date, date played, date time, dato, datum, spieldatum, pvm, päivämäärä, fecha, data, tarih, дата",
    "day, played, played on, played at",
]
LENGTH = [
    """length, ml, to, match to, played to, length points, length pts, length in points, lengde, matchlengde,
    kamplengde, længde, matchlængde, längd, matchlängd, länge, laenge, matchlänge, spiellänge, pituus, lengte,
    longueur, longitud, lunghezza, długość, délka, длина""",
    "points",
]
RESULT = [
    "result, res, resultat, ergebnis, tulos, uitslag, resultado, risultato, wynik, výsledek, sonuç, результат",
    "score",
]
