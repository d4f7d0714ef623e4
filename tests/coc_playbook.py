"""Every action of Call of Cthulhu, for the state machine."""

# ruff: noqa: E501
from machine import Machine, Playbook

PLAYBOOK = Playbook(
    setup="""
    init Machine --system coc
    add Ada str=40 con=60 siz=55 dex=65 app=50 int=75 pow=60 edu=80 luck=70 aplomb=2 climb=50 first-aid=70 medicine=70
    add Bo str=75 con=50 siz=65 dex=50 app=45 int=55 pow=30 edu=60 luck=60 listen=88 first-aid=70 medicine=70
    add Cy con=50 siz=50 int=80 pow=70 luck=90 climb=60 medicine=60 --npc
    set all,cy age=39 dex=60 str=50 mov=8 brawl=60 handgun=60 drive-auto=60
    weapon all,cy revolver malfunction=90
    weapon all,cy knife
    add Car vehicle=yes mov=9 build=2
    spell Fog mp=1d6+6 san=1d4 pow=1
    book Tome language=latin san=1d6 initial=2 full=4 rating=9 study=1d spells=Fog
    set all,cy language-latin=80
    session start
    """,
    moves="""
    roll WHO {climb|listen|con|luck} {--hard|--bonus 1|--penalty 2|--secret|} ; {luck WHO|luck WHO 5|push WHO|aplomb WHO}
    roll WHO climb --dice 62 ; {aplomb WHO|luck WHO|push WHO}
    roll all {climb|luck --lowest|climb+listen --any|climb+listen --all}
    roll WHO listen --result {hard|failure} ; {push WHO|aplomb WHO|luck WHO --dice 93}
    oppose WHO climb OTHER listen ; {luck WHO|luck OTHER 3}
    {push WHO|luck WHO|luck WHO --on con}
    san {WHO|all} {0/1|1/1d6|1d4/1d10|6/12} {--mythos|--summary|--monster ghoul|}
    san WHO 7/7 ; {bout WHO end|round|reality WHO|sleep WHO|treat WHO home}
    set WHO insanity=indefinite ; treat WHO {home|institution}
    {phobia WHO dark|mania WHO|reality WHO} ; sleep all
    damage WHO {1|3|1d6} ; {first-aid OTHER WHO|medicine OTHER WHO|rest WHO 3d}
    damage WHO 6 --dice con=95 ; {stay-conscious WHO|wake WHO|luck WHO --on con} ; {get-up WHO|rest WHO 2w}
    set WHO hp=1 major-wound=yes ; damage WHO 1 ; round ; {con WHO|first-aid OTHER WHO} ; {medicine OTHER WHO|push OTHER}
    set WHO {luck=4|luck+=20|con-=10|pow=70|hp+=5|san+=9|climb=89|latin=40|dead=no unconscious=no dying=no}
    tick WHO climb {--clear|} ; develop {WHO|all} {--aplomb hard|}
    option {monster-loss=rulebook|tick-with-bonus=yes|luck-recovery=always|instant-death=at-max}
    option {auto-impale=rulebook|pushed-casting=rulebook|point-floor=int-siz|era=modern}
    create {Di|Ed} {--age 17 --share siz=5|--age 30|--age 45 --share dex=5} --occupation {nurse|sailor} listen=50 --buy lamp=2 ; points {di|ed} {swim+=20|spot=45}
    create Flo --age 25 --occupation diver --formula edu*4 --credit 9-30 --skills swim,any --base knots=5 knots=40 str=60 con=60 siz=60 dex=60 app=50 int=60 pow=50 edu=60
    skill Knots 5 ; roll WHO knots ; age WHO 1 --share str=2,dex=3 ; age WHO 3
    weapon WHO {shotgun|revolver|knife|knife --lose|claws score=40 damage=1d4} ; {aim WHO|reload WHO revolver}
    combat {start WHO,OTHER|start WHO,OTHER --roll|start all --ready WHO} ; {turn WHO|combat join cy|round} ; {combat flee WHO|combat end|turn OTHER}
    combat start WHO ; combat join OTHER ; turn OTHER ; combat flee WHO ; combat end
    attack WHO OTHER {--with knife|} {--dodge|--fight-back|--unopposed|--counter-with knife|} ; {luck WHO|luck OTHER 9|aplomb WHO|round}
    maneuver WHO OTHER {hold|disarm|knock-down|knock-out|break-free} {--dodge|--damage 1d4|}
    shoot WHO OTHER --with revolver {--distance 25|--shots 2|--auto 6|--bursts 2|--dive|--ally cy|--loading|--hard} ; {luck WHO|aplomb WHO|reload WHO revolver}
    shoot WHO OTHER --with revolver --dice 95 ; unjam WHO revolver
    chase start WHO OTHER {--driving OTHER=car|--lead 1|} --dice 40,10 ; chase block 4 fence {--damage 1d6|--barrier|--by WHO} ; chase obstacle WHO {--caution 1|climb|} ; chase move OTHER ; {chase hide WHO|chase spend WHO|round|maneuver OTHER WHO ram --damage 2d10}
    chase start WHO OTHER --dice 99,1 ; chase hide WHO ; chase spend OTHER ; chase leave WHO ; chase join WHO --quarry ; {chase end|luck WHO}
    chase start WHO cy --driving WHO=car --passengers OTHER=car --lead 1 --dice 99,1 ; chase move WHO ; {shoot OTHER cy --with revolver|chase leave WHO --escaped|round} ; chase end
    maneuver WHO OTHER disarm --unopposed --result hard ; {pick-up WHO|pick-up OTHER|attack OTHER WHO}
    drop WHO {knife|revolver|} ; {pick-up WHO|pick-up OTHER --from WHO|give WHO OTHER knife}
    weapon WHO sabre ; give WHO OTHER sabre ; maneuver WHO OTHER pin --unopposed --result hard ; loot WHO OTHER
    combat start WHO,OTHER ; {attack OTHER|shoot OTHER|aim} ; {luck|reload all|get-up all} ; combat end
    set WHO {armor=1d4|armor=2|immune=ghouls|cthulhu-mythos=65} ; {damage WHO 1d6|san WHO 1/1d4,0/1d6 --monster ghoul,hound}
    reward {all 1d6|WHO 2} ; self-help WHO {--connection|} ; therapy OTHER WHO ; push OTHER
    set WHO insanity=indefinite ; learn OTHER fog --from teacher --begin ; downtime {5w --home WHO|3d|1mo --institution WHO}
    spell Grip mp=1 {damage=1d3|duration=1d4rounds|duration=2h damage=1 opposed=no} --known-by WHO ; cast WHO grip --target OTHER ; {luck WHO|round 2|time +3h}
    {table bouts --adopt|table weather|phobia WHO} --rows 1-3=cold|4=damp ; san WHO 7/7
    option {mythos-hardened=yes|push-fumble=yes opposed-tie=roll|major-wound=rest|pulp=no}
    option pulp-luck=yes ; san WHO 6/6 ; {luck WHO --halve|session start|luck WHO --heal} ; damage WHO 2 ; rally WHO
    option pulp=yes ; {damage WHO 30|shoot WHO OTHER --with revolver --dice 95} ; {luck WHO --survive|luck WHO --cancel} ; scene Later
    option pulp=yes ; set WHO pulp-role=villain ; set OTHER pulp-role=mook ; combat start WHO,OTHER ; attack WHO OTHER ; press WHO ; damage WHO 3 ; luck WHO --shield OTHER ; combat end
    option pulp=yes ; talent WHO Knack {bonus=climb|price=5|healing=3 luck=1d4} ; {roll WHO climb|talent WHO knack --use|talent WHO knack --lose}
    {book Tome san=1d8 study=2d|spell Fog hp=2|spell Fog --known-by WHO} ; read WHO tome ; {push WHO|luck WHO|study WHO tome} ; study WHO tome {--finish|}
    learn WHO fog {--from teacher|--from creature|} {--dice check=9|} ; {push WHO|cast WHO fog} ; {push WHO|cast WHO fog --push|luck WHO}
    """,
)


class CthulhuMachine(Machine):
    playbook = PLAYBOOK
