"""One hand of each special kind."""

SPECIAL_HANDS = {
    "straight_flush": "9h 8h 7h 6h 5h",
    "five_small": "3d 2h 2c As Ah",
    "bomb": "9s 9h 9c 9d 4s",
    "full_house": "8s 8h 8d Kc Kd",
    "flush": "Kc 9c 7c 4c 2c",
    "five_faces": "Ks Kd Qh Jc Jd",
    "silver": "Kh Qs Qd Jc 10h",
    "all_small": "4s 4h 3c 2d Ah",
    "straight": "8s 7h 6c 5d 4s",
    "tonku": "Kd 7h 3c Qd As",
    "pair": "Kd 8c 2h 9s 9d",
    "three_of_a_kind": "7s 7h 7c",
    "three_faces": "Ks Qh Jc",
}
