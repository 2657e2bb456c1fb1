# cloudflared gets this file in place of the user's own, whose `ingress` rules would win over --url.

# An update would restart it, with a new address, in the middle of a fight.
no-autoupdate: true
